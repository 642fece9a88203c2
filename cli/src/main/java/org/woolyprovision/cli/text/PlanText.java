package org.woolyprovision.cli.text;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.woolyprovision.cli.summary.Ending;
import org.woolyprovision.cli.summary.Mode;
import org.woolyprovision.cli.terminal.Line;
import org.woolyprovision.cli.terminal.Output;
import org.woolyprovision.cli.terminal.Style;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.report.HostResult;
import org.woolyprovision.engine.report.RunReport;
import org.woolyprovision.engine.report.TaskReport;
import org.woolyprovision.engine.saved.Difference;
import org.woolyprovision.engine.saved.Listing;
import org.woolyprovision.engine.shell.ShellWords;
import org.woolyprovision.slurm.hostlist.Hostlist;

/** The words for plans that are saved or confirmed. */
public final class PlanText {
    private static final int MOST_DIFFERENCES = 25;

    private PlanText() {}

    /** A finished dry run, as {@code plan} shows it. */
    public static void print(RunReport report, List<Listing> steps, Output out, boolean verbose) {
        RunText text = new RunText(out, new View(Mode.PLAN, true, verbose));
        List<TaskReport> tasks = report.tasks();
        for (int i = 0; i < tasks.size(); i++) {
            String play = tasks.get(i).play();
            if (i == 0 || !play.equals(tasks.get(i - 1).play())) {
                text.playStarted(play, hostsOf(play, tasks.subList(i, tasks.size())));
            }
            text.taskFinished(tasks.get(i));
        }
        out.print(openSteps(steps));
        text.finish(report, Ending.of(report));
    }

    private static List<String> hostsOf(String play, List<TaskReport> rest) {
        return rest.stream()
                .takeWhile(task -> task.play().equals(play))
                .flatMap(task -> task.results().stream())
                .map(HostResult::host)
                .distinct()
                .toList();
    }

    /** The steps that may do more than the plan shows, under their reasons. */
    public static List<Line> openSteps(List<Listing> steps) {
        Map<String, List<Line>> byReason = new LinkedHashMap<>();
        for (Listing step : steps) {
            step.leeway()
                    .ifPresent(
                            why -> byReason.computeIfAbsent(why.mark() + ": " + why.reason(), key -> new ArrayList<>())
                                    .add(Line.of("    " + Hostlist.compress(step.hosts()) + ": " + step.task())));
        }
        List<Line> lines = new ArrayList<>();
        if (!byReason.isEmpty()) {
            lines.add(Line.EMPTY);
            lines.add(Line.of(Style.HEADING, "OPEN STEPS").then(Style.QUIET, " (these may do more than is shown)"));
        }
        byReason.forEach((reason, tasks) -> {
            lines.add(Line.of(Style.WARNING, reason));
            lines.addAll(tasks);
        });
        return lines;
    }

    public static List<Line> saved(String file) {
        return List.of(Line.of(Style.GOOD, "Saved")
                .then(": wooly-provision apply --plan " + ShellWords.quote(file) + " carries out this plan."));
    }

    public static Line declined() {
        return Line.of(Style.WARNING, "Not applied").then(": the answer was not \"yes\". No host was changed.");
    }

    public static InputException stale(List<Difference> differences, boolean looksApplied) {
        List<String> lines = new ArrayList<>();
        lines.add(
                looksApplied
                        ? "the plan is stale: its changes have been made already. No host was changed."
                        : "the plan is stale. No host was changed.");
        differences.stream()
                .limit(MOST_DIFFERENCES)
                .map(each -> (each.hosts().isEmpty() ? "" : Hostlist.compress(each.hosts()) + ": ") + each.text())
                .forEach(lines::add);
        if (differences.size() > MOST_DIFFERENCES) {
            lines.add("and " + (differences.size() - MOST_DIFFERENCES) + " more");
        }
        return new InputException(String.join("\n", lines), "make a new plan, and review that");
    }
}
