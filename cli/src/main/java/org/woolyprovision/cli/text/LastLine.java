package org.woolyprovision.cli.text;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.woolyprovision.cli.summary.Ending;
import org.woolyprovision.cli.summary.Mode;
import org.woolyprovision.cli.summary.Totals;
import org.woolyprovision.cli.terminal.Line;
import org.woolyprovision.cli.terminal.Style;
import org.woolyprovision.engine.report.ChangeReport;
import org.woolyprovision.engine.report.HostResult;
import org.woolyprovision.engine.report.RunReport;
import org.woolyprovision.engine.report.Status;

/** The last line of a run: where things stand, and what to do next. */
final class LastLine {

    private final RunReport report;
    private final Mode mode;

    /** The target of each change that was made or planned. */
    private final List<String> changes;

    private LastLine(RunReport report, Mode mode) {
        this.report = report;
        this.mode = mode;
        this.changes = report.results()
                .flatMap(result -> Collections.nCopies(changesIn(result), result.target()).stream())
                .toList();
    }

    static Line of(RunReport report, Mode mode, Ending ending) {
        return new LastLine(report, mode).line(ending);
    }

    /** How many changes were made or planned, and what went wrong, in sentences. */
    static String summary(RunReport report, Mode mode) {
        LastLine lastLine = new LastLine(report, mode);
        return lastLine.troubles() + lastLine.progress();
    }

    private int changesIn(HostResult result) {
        int real = (int) result.changes().stream()
                .filter(change -> change.action() != ChangeReport.Action.CHECK)
                .filter(change -> result.status() != Status.OK || change.action() != ChangeReport.Action.RUN)
                .count();
        if (result.status() == Status.CHANGED) {
            return Math.max(1, real);
        }
        return result.status() == Status.NOT_CHECKED ? 0 : real;
    }

    private Line line(Ending ending) {
        String again = "run " + mode.name().toLowerCase(Locale.ROOT) + " again.";
        return switch (ending) {
            case INTERRUPTED ->
                Phrases.line(
                        Style.WARNING,
                        "Interrupted",
                        troubles() + progress() + "To finish, " + again
                                + (report.changedAHost() ? " To go back, run rollback " + report.id() + "." : ""));
            case BAD_INPUT ->
                Phrases.line(
                        Style.ERROR, "Bad input", troubles() + "No host was changed. Correct the input, and " + again);
            case FAILED ->
                Phrases.line(
                        Style.ERROR, "Failed", troubles() + progress() + "Mend what is reported above, and " + again);
            case INCOMPLETE ->
                Phrases.line(
                        Style.WARNING,
                        "Incomplete",
                        troubles()
                                + progress()
                                + (mode == Mode.PLAN && !changes.isEmpty()
                                        ? "Apply does what it can, and leaves the rest."
                                        : "When that has cleared, " + again));

            default -> success();
        };
    }

    private Line success() {
        if (report.results().allMatch(result -> result.status() == Status.SKIPPED)) {
            return Phrases.line(
                    Style.WARNING,
                    "Nothing ran",
                    "every task was skipped or left out. Check any --tags and --skip-tags.");
        }
        String all = Phrases.hosts(report.hosts());
        return switch (mode) {
            case PLAN ->
                changes.isEmpty() && unknowns().isEmpty()
                        ? Phrases.line(Style.GOOD, "Plan", "no changes on " + all + ". There is nothing to apply.")
                        : Phrases.line(Style.CHANGE, "Plan", progress() + unknowns() + "Run apply to carry it out.");

            case VERIFY ->
                Phrases.line(
                        Style.GOOD, "Verified", "every check passed, in " + Elapsed.words(report.duration()) + ".");
            case APPLY ->
                Phrases.line(
                        Style.GOOD,
                        "Done in " + Elapsed.words(report.duration()),
                        changes.isEmpty() ? "nothing needed changing on " + all + "." : progress());
        };
    }

    private String progress() {
        String where = " on " + Phrases.hosts(Set.copyOf(changes)) + ". ";
        return switch (mode) {
            case PLAN -> changes.isEmpty() ? "" : Phrases.count(changes.size(), "change") + " to make" + where;

            case APPLY ->
                changes.isEmpty() ? "No host was changed. " : Phrases.count(changes.size(), "change") + " made" + where;
            case VERIFY -> "";
        };
    }

    private String troubles() {
        return trouble(Status.FAILED, " failed. ")
                + trouble(Status.UNREACHABLE, " could not be reached. ")
                + trouble(
                        Status.DEFERRED,
                        mode == Mode.PLAN ? " would have work left for later. " : " had work left for later. ");
    }

    private String trouble(Status status, String words) {
        Set<String> hosts = Totals.hostsWith(status, report);
        return hosts.isEmpty() ? "" : Phrases.hosts(hosts) + words;
    }

    private String unknowns() {
        return unknown(Status.DECIDED_AT_APPLY, " decided at apply. ") + unknown(Status.NOT_CHECKED, " not checked. ");
    }

    private String unknown(Status status, String words) {
        long tasks = report.tasks().stream()
                .filter(task -> task.results().stream().anyMatch(result -> result.status() == status))
                .count();
        return tasks == 0 ? "" : Phrases.count(tasks, "task") + words;
    }
}
