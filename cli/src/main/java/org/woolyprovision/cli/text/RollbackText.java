package org.woolyprovision.cli.text;

import java.util.List;
import java.util.stream.Stream;
import org.woolyprovision.cli.summary.Ending;
import org.woolyprovision.cli.terminal.Line;
import org.woolyprovision.cli.terminal.Output;
import org.woolyprovision.cli.terminal.Style;
import org.woolyprovision.engine.report.RunListener;
import org.woolyprovision.engine.report.Status;
import org.woolyprovision.engine.rollback.HostResults;
import org.woolyprovision.engine.rollback.LeftAsIs;
import org.woolyprovision.engine.rollback.PastRun;
import org.woolyprovision.engine.visit.Rollback;

/** Prints a rollback: which run it takes back, each step, what stays, and where things stand. */
public final class RollbackText {
    private final View view;
    private final RunText steps;

    public RollbackText(Output out, View view) {
        this.view = view;
        this.steps = new RunText(out, view);
    }

    public RunListener steps() {
        return steps;
    }

    public void start(PastRun run) {
        steps.print(HistoryText.describe(run));
    }

    public void finish(Rollback.Report report, Ending ending) {
        steps.finish(report.run(), leftAsIs(report.leftAsIs()), lastLine(report, ending));
    }

    private static List<Line> leftAsIs(List<LeftAsIs> commands) {
        HostLines hosts = new HostLines();
        commands.forEach(left ->
                hosts.add(HostResults.of(left.host(), Status.OK, ""), Style.WARNING, left.task(), left.command()));
        return commands.isEmpty()
                ? List.of()
                : Stream.concat(Stream.of(Line.of(Style.HEADING, "CANNOT BE UNDONE")), hosts.lines(true).stream())
                        .toList();
    }

    private Line lastLine(Rollback.Report report, Ending ending) {
        String summary = LastLine.summary(report.run(), view.mode());
        String again =
                "run rollback" + report.target().map(run -> " " + run.id()).orElse("") + " again.";
        return switch (ending) {
            case OK -> success(report, summary);
            case INTERRUPTED -> Phrases.line(Style.WARNING, "Interrupted", summary + "To finish, " + again);
            case INCOMPLETE -> Phrases.line(Style.WARNING, "Incomplete", summary + "When that has cleared, " + again);
            default -> Phrases.line(Style.ERROR, "Failed", summary + "Mend what is reported above, and " + again);
        };
    }

    private Line success(Rollback.Report report, String summary) {
        String further = report.earlier()
                .map(id -> " To go further back, run rollback " + id + ".")
                .orElse("");
        if (report.target().filter(PastRun::stands).isEmpty()) {
            return Phrases.line(Style.GOOD, "Nothing to do", "that run has been taken back already." + further);
        }
        if (!report.run().has(Status.CHANGED)) {
            return Phrases.line(
                    Style.WARNING, "Nothing to undo", "that run left nothing here that can be taken back." + further);
        }
        String left = report.leftAsIs().isEmpty()
                ? ""
                : Phrases.count(report.leftAsIs().size(), "command") + " cannot be undone. ";
        return view.mode().dryRun()
                ? Phrases.line(Style.CHANGE, "Plan", summary + left + "Run it without --check to carry it out.")
                : Phrases.line(
                        Style.GOOD,
                        "Rolled back in " + Elapsed.words(report.run().duration()),
                        summary + left);
    }
}
