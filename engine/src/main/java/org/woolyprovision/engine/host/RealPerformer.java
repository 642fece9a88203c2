package org.woolyprovision.engine.host;

import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.woolyprovision.engine.host.change.Failures;
import org.woolyprovision.engine.host.change.Observations;
import org.woolyprovision.engine.host.change.PathChange;
import org.woolyprovision.engine.host.change.PathRequests;
import org.woolyprovision.engine.host.change.Preflight;
import org.woolyprovision.engine.host.change.Reports;
import org.woolyprovision.engine.host.change.Touch;
import org.woolyprovision.engine.host.shell.CommandCall;
import org.woolyprovision.engine.host.shell.RemoteShell;
import org.woolyprovision.engine.host.shell.Request;
import org.woolyprovision.engine.host.view.MachineView;
import org.woolyprovision.engine.host.view.Subtrees;
import org.woolyprovision.engine.journal.Entry;
import org.woolyprovision.engine.journal.StateFolder;
import org.woolyprovision.engine.journal.Step;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.engine.report.ChangeReport;
import org.woolyprovision.engine.secret.Secrets;

/** Makes changes on the host, each under the lock and after its journal entry is on disk. */
final class RealPerformer implements Performer {
    private final SharedState run;
    private final RemoteShell shell;
    private final Machine machine;
    private final MachineView host;
    private final Observations observations;
    private final Supplier<Bookkeeper> bookkeeper;
    private final Function<Step, Entry> entries;
    private final Visibility visibility;
    private final Reports reports;

    RealPerformer(
            SharedState run,
            Machine machine,
            RemoteShell shell,
            MachineView host,
            Observations observations,
            Supplier<Bookkeeper> bookkeeper,
            Function<Step, Entry> entries,
            Visibility visibility) {
        this.run = run;
        this.shell = shell;
        this.machine = machine;
        this.host = host;
        this.observations = observations;
        this.bookkeeper = bookkeeper;
        this.entries = entries;
        this.visibility = visibility;
        this.reports = new Reports(host, run.diffs());
    }

    @Override
    public void prepareFor(Change change) {
        if (!(change instanceof Change.RunCommand command) || command.effect() != Change.Effect.NONE) {
            Bookkeeper keeper = bookkeeper.get();
            keeper.ledger().lock(keeper);
        }
    }

    @Override
    public Optional<ChangeReport> change(Change.OfPath change) {
        return new Preflight(host, observations).check(change).map(planned -> {
            ChangeReport report = reports.of(planned, visibility == Visibility.FULL);
            try {
                if (change instanceof Change.SetTimes times) {
                    touch(times, planned);
                } else {
                    make(planned, bookkeeper.get());
                }
            } finally {
                forget(planned);
            }
            machine.overlay().withdraw(planned.path());
            return report;
        });
    }

    private void touch(Change.SetTimes times, PathChange planned) {
        CommandResult result = runOnRecord(Touch.command(times, planned), bookkeeper.get());
        if (!result.succeeded()) {
            throw Failures.cannot(times, result.explanation());
        }
    }

    private void make(PathChange planned, Bookkeeper keeper) {
        Change.OfPath change = planned.change();
        HostPath stateFolder = keeper.ledger().folder();
        if (change instanceof Change.Remove
                && Subtrees.contains(planned.path(), keeper.view().resolve(stateFolder))) {
            throw Failures.cannot(
                    change, "it holds the journal, " + stateFolder + "; set provision_state_dir elsewhere");
        }
        PathRequests requests = new PathRequests(planned, shell.identity().hostName() + " " + stateFolder);
        Step.OnPath step = planned.step();
        // History and rollback show diffs later, when nobody knows any more what in them was a secret.
        Entry entry = visibility == Visibility.FULL && reports.involvesSecret(planned)
                ? entries.apply(step).withoutContent()
                : entries.apply(step);
        HostPath stem = keeper.ledger().nextEntry(keeper);
        RequestBatch batch = new RequestBatch(reply -> Failures.of(change, reply));
        try {
            requests.prepare().ifPresent(request -> {
                batch.add(keeper.shell(), keeper.ledger().noteStaging(requests.stagingFolder()));
                batch.add(shell, request);
            });
            requests.validator().ifPresent(validator -> validate(change, validator, batch));
            batch.add(
                    keeper.shell(),
                    record(stem, entry, step.saved() ? step.path().text() : ""));
            if (visibility == Visibility.FULL && planned.leavesComparableFile()) {
                batch.add(
                        keeper.shell(),
                        Request.of(
                                "keep_new", stem.text(), requests.stagedFile().text()));
            }
            batch.add(shell, requests.commit());
            batch.add(keeper.shell(), mark(stem, true));
            batch.add(
                    keeper.shell(),
                    Request.of(
                            "note_latest",
                            stem.text(),
                            new StateFolder(stateFolder)
                                    .lastWriteFile(step.path())
                                    .text()));
            batch.send();
        } catch (TaskFailure e) {
            shell.send(requests.cleanUp());
            keeper.shell().send(mark(stem, false));
            throw e;
        }
        if (change instanceof Change.WriteFile write) {
            run.contents().keepWritten(write.content());
        }
    }

    private void validate(Change.OfPath change, Command validator, RequestBatch batch) {
        batch.send();
        CommandResult result = execute(validator);
        if (!result.succeeded()) {
            // A validator tends to quote the line that it refuses.
            String why = visibility == Visibility.FULL ? result.explanation() : "exit code " + result.exitCode();
            throw Failures.cannot(change, "the validator refused the new content, so the file is as it was: " + why);
        }
    }

    private void forget(PathChange planned) {
        observations.forget(planned.path());
        if (planned.reachesOtherNames()) {
            machine.cache().dropAll();
        } else {
            machine.cache().drop(planned.path());
        }
        if (planned.addsOrRemovesAFolder()) {
            planned.path().parent().ifPresent(machine.cache()::dropOnly);
        }
    }

    @Override
    public ChangeReport describe(Change.RunCommand command) {
        return reports.of(command);
    }

    @Override
    public Optional<CommandResult> run(Change.RunCommand command) {
        try {
            if (command.effect() == Change.Effect.NONE) {
                return Optional.of(execute(command.command()));
            }
            if (command.effect() == Change.Effect.DECLARED) {
                for (HostPath path : command.touches()) {
                    observations.forget(host.placeOf(path, false));
                    observations.forget(host.placeOf(path, true));
                }
            } else {
                observations.forgetAll();
            }
            return Optional.of(runOnRecord(command, bookkeeper.get()));
        } finally {
            machine.cache().dropAll();
        }
    }

    private CommandResult runOnRecord(Change.RunCommand command, Bookkeeper keeper) {
        Step step = visibility == Visibility.NOTHING
                ? new Step.Ran("", Optional.empty(), Optional.empty())
                : new Step.Ran(
                        Secrets.mask(command.description()), command.undo().map(host::anchored), redo(command));
        CommandCall call = new CommandCall(host.anchored(command.command()));
        Request request = call.request();
        HostPath stem = keeper.ledger().nextEntry(keeper);
        RequestBatch batch = new RequestBatch(
                reply -> new TaskFailure("did not " + command.description() + ": " + Failures.explain(reply)));
        batch.add(keeper.shell(), record(stem, entries.apply(step), ""));
        batch.add(shell, request);
        CommandResult result = call.result(shell, batch.send());
        keeper.shell().send(mark(stem, result.succeeded()));
        return result;
    }

    /** Input may be huge, and what a task adds to the environment may be secret. */
    private Optional<Command> redo(Change.RunCommand run) {
        Command command = run.command();
        return run.undo()
                .filter(undo -> command.input().isEmpty() && undo.environment().equals(command.environment()))
                .map(undo -> host.anchored(command));
    }

    private CommandResult execute(Command command) {
        CommandCall call = new CommandCall(host.anchored(command));
        return call.result(shell, shell.send(call.request()));
    }

    private static Request record(HostPath stem, Entry entry, String pathToSave) {
        Request request = Request.of("record", stem.text(), entry.toJson(), pathToSave);
        // A tree of any size may have to be copied.
        return pathToSave.isEmpty() ? request : request.within(Duration.ofHours(1));
    }

    private static Request mark(HostPath stem, boolean done) {
        return Request.of("mark", stem.text(), done ? "done" : "failed");
    }
}
