package org.woolyprovision.cli;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.woolyprovision.cli.json.RunDocument;
import org.woolyprovision.cli.summary.Ending;
import org.woolyprovision.cli.summary.Mode;
import org.woolyprovision.cli.text.Progress;
import org.woolyprovision.cli.text.RunText;
import org.woolyprovision.cli.text.View;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.report.ChangeReport;
import org.woolyprovision.engine.report.RunListener;
import org.woolyprovision.engine.report.RunReport;
import org.woolyprovision.engine.report.TaskReport;
import org.woolyprovision.engine.run.Inspector;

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

    /** Asks for the sudo password, if the flags say so. */
    Site unlock(Site site, RunFlags flags) {
        return flags.asksForPassword() ? askForPassword(site) : site;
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
        Ending ending = Ending.of(view.mode(), report);
        if (view.mode() == Mode.VERIFY && ending == Ending.OK && !ranACommand(report)) {
            throw new InputException(
                    "no sanity job ran, so nothing is verified",
                    "check that the inventory has hosts in wooly_nodes, and that --limit and --skip-tags leave some");
        }
        text.ifPresent(printer -> printer.finish(report));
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

    private Site askForPassword(Site site) {
        // Nobody should type a password only to hear of a typing error in the playbook.
        site.run().validate().forEach(invocation::warn);
        try {
            String password = invocation
                    .console()
                    .askSecret("sudo password: ")
                    .orElseThrow(() -> new InputException(
                            "-K got no password", "type it, or give it as a line on standard input"));
            return password.isEmpty() ? site : site.withSudoPassword(password);
        } catch (IOException e) {
            throw new InputException(
                    "the sudo password could not be read: " + e.getMessage(), "give it as a line on standard input");
        }
    }

    private RunReport execute(Site site, Inspector inspector) {
        try (Progress progress = Progress.start(invocation.console(), this)) {
            Thread onSignal = new Thread(() -> interrupted(progress));
            Runtime.getRuntime().addShutdownHook(onSignal);
            try {
                return site.run().execute(progress, inspector);
            } finally {
                withdraw(onSignal);
            }
        }
    }

    private static void withdraw(Thread onSignal) {
        try {
            Runtime.getRuntime().removeShutdownHook(onSignal);
        } catch (IllegalStateException shuttingDown) {
            // The signal also ended our child processes. What the run made of that is no news, so the hook speaks
            // alone.
            while (true) {
                LockSupport.park();
            }
        }
    }

    private void interrupted(Progress progress) {
        progress.close();
        invocation.fail(
                Ending.INTERRUPTED,
                List.of(Diagnostic.of("interrupted during \"" + progress.task() + "\"")
                        .withRemedy(
                                view.mode() == Mode.APPLY
                                        ? "the changes made so far stay; run apply again to finish"
                                        : "run the command again for a full report")));
        // A signal sent to this process alone has not reached the commands of local connections.
        ProcessHandle.current().descendants().toList().forEach(ProcessHandle::destroy);
    }
}
