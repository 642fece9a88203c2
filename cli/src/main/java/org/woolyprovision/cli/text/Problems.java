package org.woolyprovision.cli.text;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.woolyprovision.cli.terminal.Line;
import org.woolyprovision.cli.terminal.Style;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.report.HostResult;
import org.woolyprovision.engine.report.Status;
import org.woolyprovision.engine.report.TaskReport;
import org.woolyprovision.slurm.hostlist.Hostlist;

/** Shows the hosts on which a task failed or could not be done. A diagnostic is shown in full only once in a run. */
final class Problems {
    private static final List<Status> KINDS = List.of(Status.FAILED, Status.UNREACHABLE, Status.DEFERRED);

    private final Set<Diagnostic> shown = new HashSet<>();

    private final boolean verbose;

    Problems(boolean verbose) {
        this.verbose = verbose;
    }

    /** One block for each kind of problem that the task had. */
    List<List<Line>> of(TaskReport task) {
        List<List<Line>> blocks = new ArrayList<>();
        for (Status kind : KINDS) {
            List<HostResult> results = task.results().stream()
                    .filter(result -> result.status() == kind)
                    .toList();
            if (!results.isEmpty()) {
                blocks.add(block(task, kind, results));
            }
        }
        return blocks;
    }

    /** The cause in running text. */
    static String reason(HostResult result) {
        return result.diagnostics().isEmpty()
                ? result.message()
                : result.diagnostics().stream().map(Diagnostic::toString).collect(Collectors.joining("\n"));
    }

    private List<Line> block(TaskReport task, Status kind, List<HostResult> results) {
        Set<Diagnostic> fresh = new LinkedHashSet<>();
        HostLines hosts = new HostLines();
        Style style = kind == Status.DEFERRED ? Style.WARNING : Style.ERROR;
        for (HostResult result : results) {
            if (result.diagnostics().isEmpty()) {
                hosts.add(result, style, "", result.message().isBlank() ? "no reason was given" : result.message());
            }
            for (Diagnostic diagnostic : result.diagnostics()) {
                if (shown.contains(diagnostic)) {
                    hosts.add(result, style, "", diagnostic.toString());
                } else {
                    fresh.add(diagnostic);
                }
            }
        }
        List<Line> lines = new ArrayList<>();
        lines.add(Line.of(style, kind.name())
                .then(Style.HEADING, " " + task.name())
                .then(
                        Style.QUIET,
                        kind == Status.FAILED && !task.source().file().isEmpty()
                                ? " (" + task.source().file() + ":"
                                        + task.source().line() + ")"
                                : ""));
        lines.addAll(hosts.lines(verbose));
        for (Diagnostic diagnostic : fresh) {
            List<String> names = results.stream()
                    .filter(result -> result.diagnostics().contains(diagnostic))
                    .map(HostResult::host)
                    .toList();
            lines.add(Line.of(style, Hostlist.compress(names)).then(":"));
            lines.addAll(DiagnosticText.error(diagnostic));
        }
        shown.addAll(fresh);
        return lines;
    }
}
