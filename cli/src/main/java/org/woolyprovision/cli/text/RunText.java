package org.woolyprovision.cli.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.woolyprovision.cli.summary.Ending;
import org.woolyprovision.cli.summary.Mode;
import org.woolyprovision.cli.terminal.Line;
import org.woolyprovision.cli.terminal.Output;
import org.woolyprovision.cli.terminal.Style;
import org.woolyprovision.engine.report.ChangeReport;
import org.woolyprovision.engine.report.RunListener;
import org.woolyprovision.engine.report.RunReport;
import org.woolyprovision.engine.report.Status;
import org.woolyprovision.engine.report.TaskReport;
import org.woolyprovision.slurm.hostlist.Hostlist;

/** Prints a run task by task, and then its problems, its recap and where things stand. */
public final class RunText implements RunListener {
    private final Output out;
    private final View view;
    private final Problems problems;

    /** A play's heading waits until one of its tasks has something to show. */
    private Optional<Line> heading = Optional.empty();

    private boolean printed;
    private boolean changed;
    private boolean provisional;
    private boolean hadProblem;
    private boolean problemsScattered;

    public RunText(Output out, View view) {
        this.out = out;
        this.view = view;
        this.problems = new Problems(view.verbose());
    }

    @Override
    public void playStarted(String name, List<String> hosts) {
        heading = Optional.of(Line.of(Style.HEADING, "PLAY " + name)
                .then(Style.QUIET, hosts.isEmpty() ? " (no hosts)" : " (" + Hostlist.compress(hosts) + ")"));
    }

    @Override
    public void taskFinished(TaskReport task) {
        changed |= task.results().stream().anyMatch(result -> result.status() == Status.CHANGED);
        provisional |= task.results().stream()
                .filter(result -> result.status() == Status.CHANGED)
                .flatMap(result -> result.changes().stream())
                .anyMatch(ChangeReport::provisional);
        List<Line> lines = TaskText.of(task, view, changed || view.mode() == Mode.VERIFY);
        if (!lines.isEmpty()) {
            problemsScattered |= hadProblem;
            printInPlay(lines);
        }
        for (List<Line> block : problems.of(task)) {
            hadProblem = true;
            printInPlay(block);
        }
    }

    public void finish(RunReport report, Ending ending) {
        finish(report, List.of(), LastLine.of(report, view.mode(), ending));
    }

    /** {@code notes} come after the recap. */
    void finish(RunReport report, List<Line> notes, Line lastLine) {
        if (problemsScattered) {
            print(List.of(Line.of(Style.HEADING, "PROBLEMS")));
            report.tasks().forEach(task -> problems.of(task).forEach(this::print));
        }
        if (provisional) {
            print(List.of(Line.of(Style.WARNING, "[provisional]")
                    .then(" marks what comes after a command with unknown effects; apply may find otherwise.")));
        }
        print(Recap.of(report, view));
        print(notes);
        List<Line> closing = new ArrayList<>();
        report.stopped()
                .ifPresent(why -> closing.addAll(
                        Line.of(Style.ERROR, "Stopped early").then(": ").thenHanging(4, why)));
        closing.add(lastLine);
        print(closing);
    }

    private void printInPlay(List<Line> block) {
        heading.ifPresent(line -> print(List.of(line)));
        heading = Optional.empty();
        print(block);
    }

    void print(List<Line> block) {
        if (block.isEmpty()) {
            return;
        }
        if (printed) {
            out.print(Line.EMPTY);
        }
        out.print(block);
        printed = true;
    }
}
