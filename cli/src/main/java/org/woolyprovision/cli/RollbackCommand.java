package org.woolyprovision.cli;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.cli.json.Fields;
import org.woolyprovision.cli.json.HistoryDocument;
import org.woolyprovision.cli.json.RunDocument;
import org.woolyprovision.cli.summary.Ending;
import org.woolyprovision.cli.summary.Mode;
import org.woolyprovision.cli.text.RollbackText;
import org.woolyprovision.cli.text.View;
import org.woolyprovision.engine.report.RunListener;
import org.woolyprovision.engine.visit.Rollback;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "rollback",
        description = "Take back a run: its files, its services and its reloads.",
        sortOptions = false,
        abbreviateSynopsis = true)
final class RollbackCommand implements Subcommand {
    @Parameters(arity = "0..1", paramLabel = "RUN", description = "An id from history; by default the latest apply.")
    private @Nullable String run;

    @Option(
            names = {"-C", "--check"},
            order = 1,
            description = "Change nothing; show what would change.")
    private boolean check;

    @Option(
            names = {"-D", "--diff"},
            order = 2,
            description = "Show the diff of each file.")
    private boolean diff;

    @Option(
            names = "--force",
            order = 3,
            description = "Go on past later edits that do not merge, and past commands that fail.")
    private boolean force;

    @Mixin
    private JournalFlags flags = new JournalFlags();

    @Override
    public int perform(Invocation invocation) {
        Site site = flags.load(check, invocation);
        Rollback rollback = new Rollback(site.playbook(), site.inventory(), site.options(), force);
        View view = new View(check ? Mode.PLAN : Mode.APPLY, diff, invocation.verbosity() > 0);
        Optional<RollbackText> text = invocation.json()
                ? Optional.empty()
                : Optional.of(new RollbackText(invocation.console().out(), view));
        Rollback.Report report = new Interruptible(
                        invocation,
                        check ? Optional.empty() : Optional.of(rollback::interrupt),
                        "run the command again to finish")
                .run(
                        text.map(RollbackText::steps).orElse(RunListener.SILENT),
                        progress -> rollback.execute(
                                Optional.ofNullable(run),
                                chosen -> text.ifPresent(printer -> printer.start(chosen)),
                                progress));
        Ending ending = invocation.isInterrupted() ? Ending.INTERRUPTED : Ending.of(report.run());
        text.ifPresent(printer -> printer.finish(report, ending));
        return invocation.end(
                ending,
                new Fields()
                        .with("run", RunDocument.of(report.run(), diff))
                        .with("rollback", HistoryDocument.of(report))
                        .toMap());
    }
}
