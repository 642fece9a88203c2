package org.woolyprovision.engine.host;

import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.host.change.Failures;
import org.woolyprovision.engine.host.shell.RemoteShell;
import org.woolyprovision.engine.host.shell.Reply;
import org.woolyprovision.engine.host.shell.Request;
import org.woolyprovision.engine.host.view.ReadCache;
import org.woolyprovision.engine.journal.Debt;
import org.woolyprovision.engine.journal.Entry;
import org.woolyprovision.engine.journal.Retention;
import org.woolyprovision.engine.journal.RunHeader;
import org.woolyprovision.engine.journal.StateFolder;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.engine.transport.UnreachableException;

/** One state folder on one machine, for one run: its lock, this run's journal, and the handlers that are owed. */
final class Ledger {
    private static final Duration FINISHING_PATIENCE = Duration.ofSeconds(15);

    private final SharedState run;
    private final StateFolder state;
    private final ReadCache cache;
    private volatile @Nullable Hold hold;
    private volatile @Nullable Bookkeeper writer;
    private volatile Retention retention = Retention.USUAL;
    private @Nullable Set<Debt> debts;
    private @Nullable TaskFailure refusal;
    private int entries;

    private record Hold(RemoteShell shell, int descriptor) {
        Request release() {
            return Request.of("unlock", Integer.toString(descriptor));
        }
    }

    Ledger(SharedState run, StateFolder state, ReadCache cache) {
        this.run = run;
        this.state = state;
        this.cache = cache;
    }

    HostPath folder() {
        return state.path();
    }

    boolean isLocked() {
        return hold != null && hold.shell().loss().isEmpty();
    }

    /** Takes the lock, unless a live shell of this run has it. Once refused, the run does not ask again. */
    synchronized void lock(Bookkeeper keeper) {
        if (refusal != null) {
            throw refusal;
        }
        if (isLocked()) {
            return;
        }
        // The shell would follow any link on the way; resolving refuses one that another user planted.
        HostPath made = outermostMissing(keeper.view());
        RemoteShell shell = keeper.shell();
        Hold attempt = new Hold(shell, shell.reserveLockDescriptor());
        Reply reply = shell.send(Request.of(
                "lock",
                Integer.toString(attempt.descriptor()),
                folder().text(),
                Long.toString(shell.identity().user().id()),
                holder(),
                Integer.toString(StateFolder.FORMAT)));
        try {
            requireLocked(shell, reply);
            StateFolder.requireKnownFormat(state.formatFile(), reply.text().strip());
        } catch (TaskFailure e) {
            refusal = e;
            shell.send(attempt.release());
            throw e;
        }
        hold = attempt;
        cache.drop(made);
        cache.drop(folder());
        if (!run.dryRun()) {
            // Another run may have come and gone since they were read.
            debts = null;
        }
    }

    /** Taking the lock makes the state folder and all that is missing above it. This is where that starts. */
    private HostPath outermostMissing(HostView view) {
        HostPath top = view.resolve(folder());
        while (top.parent().filter(above -> !view.stat(above).exists()).isPresent()) {
            top = top.parent().orElseThrow();
        }
        return top;
    }

    private String holder() {
        RunHeader header = run.header();
        return "run " + header.id() + " of " + header.playbook() + ", started at " + header.started() + " by "
                + header.user() + " on " + header.from();
    }

    private void requireLocked(RemoteShell shell, Reply reply) {
        if (reply.status() == Reply.LOCKED && reply.text().strip().equals(holder())) {
            throw new TaskFailure("the state folder " + folder() + " is shared with another host of this run;"
                    + " set provision_state_dir to a different folder for each");
        }
        if (reply.status() == Reply.LOCKED) {
            String who = reply.text().isBlank() ? "another run" : reply.text().strip();
            throw new TaskFailure(
                    "the host is locked by " + who + ". Wait for that run to end, and run again; its lock, " + folder()
                            + "/lock, ends with its connection.");
        }
        if (!reply.succeeded()) {
            String why = reply.status() == Reply.FOREIGN_FOLDER
                    ? "it belongs to another user"
                    : reply.text().strip();
            throw new TaskFailure("cannot use the state folder " + folder() + " as "
                    + shell.identity().user().name() + ": " + why
                    + ". Set provision_state_dir to a folder of that user's, or set become: true.");
        }
    }

    /** The path of the next entry's files, less their endings. The lock must be held. */
    synchronized HostPath nextEntry(Bookkeeper keeper) {
        begin(keeper);
        return state.entryStem(run.header().id(), ++entries);
    }

    private void begin(Bookkeeper keeper) {
        if (writer == null) {
            write(
                    keeper.shell(),
                    Request.of(
                            "begin_run",
                            state.run(run.header().id()).text(),
                            run.header().toJson()));
            writer = keeper;
        }
    }

    synchronized void note(Bookkeeper keeper, Entry entry) {
        lock(keeper);
        write(keeper.shell(), Request.of("record", nextEntry(keeper).text(), entry.toJson(), ""));
    }

    synchronized void markUndone(Bookkeeper keeper, List<HostPath> stems) {
        lock(keeper);
        begin(keeper);
        write(
                keeper.shell(),
                Request.of(
                        "mark_undone",
                        Stream.concat(
                                        Stream.of(run.header().id()),
                                        stems.stream().map(HostPath::text))
                                .toList()));
    }

    Request noteStaging(HostPath folder) {
        return Request.of("note_staging", state.stagingFile().text(), folder.text());
    }

    void retain(Retention wanted) {
        retention = wanted;
    }

    Optional<Journal> written() {
        return Optional.ofNullable(writer).map(keeper -> new Journal(run, keeper));
    }

    synchronized Set<String> owed(HostView keeper) {
        return debts(keeper).stream()
                .filter(debt -> fallsTo(debt, keeper.name()))
                .map(Debt::handler)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    synchronized void owe(Bookkeeper keeper, String host, Collection<String> handlers) {
        update(keeper, owed -> handlers.forEach(handler -> owed.add(new Debt(handler, host))));
    }

    synchronized void settle(Bookkeeper keeper, String host, Collection<String> handlers) {
        update(keeper, owed -> owed.removeIf(debt -> handlers.contains(debt.handler()) && fallsTo(debt, host)));
    }

    /** Names that share a machine each have their own debts. Those of a name that this run lacks fall to any. */
    private boolean fallsTo(Debt debt, String host) {
        return debt.host().equals(host) || !run.header().hosts().contains(debt.host());
    }

    private void update(Bookkeeper keeper, Consumer<Set<Debt>> edit) {
        if (edited(keeper.view(), edit).equals(debts(keeper.view()))) {
            return;
        }
        if (!run.dryRun()) {
            lock(keeper);
        }
        Set<Debt> owed = edited(keeper.view(), edit);
        if (!run.dryRun()) {
            String file = state.owedFile().text();
            write(
                    keeper.shell(),
                    owed.isEmpty() ? Request.of("discard", file) : Request.of("store", file, Debt.toJson(owed)));
        }
        debts = owed;
    }

    private Set<Debt> edited(HostView keeper, Consumer<Set<Debt>> edit) {
        Set<Debt> copy = new LinkedHashSet<>(debts(keeper));
        edit.accept(copy);
        return copy;
    }

    private Set<Debt> debts(HostView keeper) {
        if (debts == null) {
            debts = new LinkedHashSet<>(keeper.content(state.owedFile())
                    .map(content -> Debt.parse(state.owedFile(), content.text()))
                    .orElse(List.of()));
        }
        return debts;
    }

    private void write(RemoteShell shell, Request request) {
        Reply reply = shell.send(request);
        if (!reply.succeeded()) {
            throw new TaskFailure("cannot write in the state folder " + folder() + ": " + Failures.explain(reply));
        }
    }

    /** Prunes, marks the run as ended and frees the lock. A run that is cut off in the middle of a step stays unmarked. */
    void finish(boolean interrupted) {
        Hold held = hold;
        if (held == null || !held.shell().isIdle()) {
            return;
        }
        Request request =
                Request.of("clear_staging", state.stagingFile().text()).then(held.release());
        Bookkeeper keeper = writer;
        try {
            if (keeper != null) {
                request = Request.of(
                                "mark",
                                state.run(run.header().id()).resolve("run").text(),
                                interrupted ? "interrupted" : "done")
                        .then(request);
                // A rollback that stops half way still needs the run that it takes back.
                if (run.header().takesBack().isEmpty() && !run.dryRun()) {
                    new Pruning(state, keeper).apply(retention, run.header().id());
                }
            }
            held.shell().send(request.within(FINISHING_PATIENCE));
        } catch (UnreachableException e) {
            // The lock ends with the connection, and every entry is on disk already.
            hold = null;
        }
    }
}
