package org.woolyprovision.cli.text;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.woolyprovision.cli.terminal.Line;
import org.woolyprovision.cli.terminal.SafeText;
import org.woolyprovision.cli.terminal.Style;
import org.woolyprovision.engine.report.ChangeReport;
import org.woolyprovision.engine.report.HostResult;
import org.woolyprovision.engine.report.Status;
import org.woolyprovision.engine.report.TaskReport;

/** What there is to say about one task, apart from its {@link Problems}. */
final class TaskText {
    private static final int LONGEST_NOTE = 120;

    private final View view;
    private final boolean checks;
    private final ChangeLines changes;
    private final HostLines notes = new HostLines();

    private TaskText(View view, boolean checks) {
        this.view = view;
        this.checks = checks;
        this.changes = new ChangeLines(view);
    }

    /** Empty for a task that is not worth showing. {@code checks} asks for waits and test jobs too. */
    static List<Line> of(TaskReport task, View view, boolean checks) {
        TaskText text = new TaskText(new View(view.mode(), view.diffs() || task.showsDiffs(), view.verbose()), checks);
        task.results().forEach(text::add);
        List<Line> lines = new ArrayList<>(text.changes.lines());
        lines.addAll(text.notes.lines(view.verbose()));
        if (!lines.isEmpty()) {
            lines.add(0, Line.of(Style.HEADING, (task.handler() ? "HANDLER " : "TASK ") + task.name()));
        }
        return lines;
    }

    private void add(HostResult result) {
        result.changes().stream()
                .filter(change -> shows(result.status(), change))
                .forEach(change -> changes.add(result.target(), change));
        if (result.status() == Status.CHANGED) {
            addChanged(result);
        } else {
            addUnchanged(result);
        }
        result.warnings().forEach(warning -> notes.add(result, Style.WARNING, "warning", warning));
    }

    private boolean shows(Status status, ChangeReport change) {
        if (status == Status.NOT_CHECKED) {
            return false;
        }
        if (view.verbose()) {
            return true;
        }
        if (change.action() == ChangeReport.Action.CHECK) {
            return checks;
        }

        // changed_when can vouch that a command changed nothing, but not that a file was not written.
        return status != Status.OK || change.action() != ChangeReport.Action.RUN;
    }

    private void addChanged(HostResult result) {
        if (result.changes().stream().allMatch(change -> change.action() == ChangeReport.Action.CHECK)) {
            notes.add(result, Style.CHANGE, view.mode().dryRun() ? "would change" : "changed", result.message());
        } else if (!result.message().isBlank()) {
            notes.add(result, Style.CHANGE, "", result.message());
        }
    }

    private void addUnchanged(HostResult result) {
        switch (result.status()) {
            case OK -> {
                if (view.verbose()
                        || (!view.mode().dryRun() && !result.message().isBlank())) {
                    notes.add(result, Style.GOOD, result.message().isBlank() ? "ok" : "", result.message());
                }
            }
            case SKIPPED -> {
                if (view.verbose()) {
                    notes.add(result, Style.QUIET, "skipped", result.message());
                }
            }
            case NOT_CHECKED -> notes.add(result, Style.NOTE, "not checked", commands(result));
            case DECIDED_AT_APPLY -> notes.add(result, Style.NOTE, "decided at apply", result.message());
            case IGNORED -> notes.add(result, Style.WARNING, "failed, and ignored", Problems.reason(result));
            case RESCUED -> notes.add(result, Style.NOTE, "rescued", brief(Problems.reason(result)));
            case CHANGED, DEFERRED, UNREACHABLE, FAILED -> {}
        }
    }

    private String brief(String text) {
        String first = SafeText.escape(text.strip().lines().findFirst().orElse(""));
        return view.verbose() ? text : SafeText.cut(first, LONGEST_NOTE);
    }

    private static String commands(HostResult result) {
        return result.changes().isEmpty()
                ? result.message()
                : result.changes().stream().map(ChangeReport::subject).collect(Collectors.joining("\n"));
    }
}
