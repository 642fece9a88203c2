package org.woolyprovision.cli;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.woolyprovision.cli.json.RunDocument;
import org.woolyprovision.cli.summary.Ending;
import org.woolyprovision.cli.summary.Mode;
import org.woolyprovision.cli.text.RunText;
import org.woolyprovision.cli.text.View;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.report.ChangeReport;
import org.woolyprovision.engine.report.RunListener;
import org.woolyprovision.engine.report.RunReport;
import org.woolyprovision.engine.report.TaskReport;
import org.woolyprovision.engine.run.Inspector;
import org.woolyprovision.engine.run.Run;

/** Runs a site on its hosts, and shows the run as it goes. */
final class Execution implements RunListener {
    private final Invocation invocation;
    private final View view;
    private final Optional<RunText> text;

    Execution(Invocation invocation, Mode mode, boolean diffs) {
        this(invocation, mode, diffs, !invocation.json());
    }

    /** Unless {@code printsTasks}, only live progress is shown. */
    Execution(Invocation invocation, Mode mode, boolean diffs, boolean printsTasks) {
        this.invocation = invocation;
        this.view = new View(mode, diffs, invocation.verbosity() > 0);
        this.text = printsTasks ? Optional.of(new RunText(invocation.console().out(), view)) : Optional.empty();
    }

    int perform(RunFlags flags) {
        return perform(Site.load(flags, view.mode().dryRun(), invocation), flags);
    }

    int perform(Site site, RunFlags flags) {
        return finish(run(unlock(site, flags), Inspector.NONE), Map.of());
    }

    /** Asks for passwords, if the flags say so. */
    Site unlock(Site site, RunFlags flags) {
        if (flags.hosts().login().asksForPassword()) {
            // Nobody should type a password only to hear of a typing error in the playbook.
            site.run().validate().forEach(invocation::warn);
        }
        return site.withPasswords(flags.hosts().login(), invocation);
    }

    /** Shows each task as it ends, but no recap. */
    RunReport run(Site site, Inspector inspector) {
        RunReport report = execute(site, inspector);
        if (report.hosts().isEmpty()) {
            throw site.noHosts();
        }
        report.warnings().forEach(invocation::warn);
        return report;
    }

    /** Shows the recap and ends the command. {@code more} goes into the JSON document, beside the run. */
    int finish(RunReport report, Map<String, ?> more) {
        Ending ending = invocation.isInterrupted() ? Ending.INTERRUPTED : Ending.of(report);
        if (view.mode() == Mode.VERIFY && ending == Ending.OK && !ranACommand(report)) {
            throw new InputException(
                    "no sanity job ran, so nothing is verified",
                    "check that the inventory has hosts in wooly_nodes, and that --limit and --skip-tags leave some");
        }
        text.ifPresent(printer -> printer.finish(report, ending));
        Map<String, Object> fields = new LinkedHashMap<>();
        if (invocation.json()) {
            fields.put("run", RunDocument.of(report, view.diffs()));
            fields.putAll(more);
        }
        return invocation.end(ending, fields);
    }

    @Override
    public void playStarted(String name, List<String> hosts) {
        text.ifPresent(printer -> printer.playStarted(name, hosts));
    }

    @Override
    public void taskFinished(TaskReport task) {
        if (!view.mode().dryRun()
                && task.results().stream()
                        .flatMap(result -> result.changes().stream())
                        .anyMatch(change -> change.action() != ChangeReport.Action.CHECK)) {
            invocation.noteChangeToAHost();
        }
        text.ifPresent(printer -> printer.taskFinished(task));
    }

    private static boolean ranACommand(RunReport report) {
        return report.results().anyMatch(result -> !result.changes().isEmpty());
    }

    private RunReport execute(Site site, Inspector inspector) {
        Run run = site.showing(invocation.verbosity(), view.diffs()).run();
        // A node cancels its sanity jobs when the connection goes, so verify need not wait for them.
        Interruptible work = view.mode().dryRun() || view.mode() == Mode.VERIFY
                ? new Interruptible(invocation, Optional.empty(), "run the command again for a full report")
                : new Interruptible(
                        invocation,
                        Optional.of(run::interrupt),
                        "the changes made so far stay; run the command again to finish");
        return work.run(this, listener -> run.execute(listener, inspector));
    }
}
