package org.woolyprovision.engine.host;

import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.woolyprovision.engine.host.change.Observations;
import org.woolyprovision.engine.host.shell.Identity;
import org.woolyprovision.engine.host.shell.RemoteShell;
import org.woolyprovision.engine.host.view.HostReader;
import org.woolyprovision.engine.host.view.MachineView;
import org.woolyprovision.engine.host.view.Overlay;
import org.woolyprovision.engine.journal.Entry;
import org.woolyprovision.engine.journal.LastWrite;
import org.woolyprovision.engine.journal.Origin;
import org.woolyprovision.engine.journal.Retention;
import org.woolyprovision.engine.journal.StateFolder;
import org.woolyprovision.engine.journal.Step;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Lookahead;
import org.woolyprovision.engine.transport.Become;

/**
 * One host, as one user. Any method may connect, and so throw {@code UnreachableException}, or {@link TaskFailure} if
 * sudo refuses; {@link #perform} returns these instead.
 */
public final class HostSession {
    private static final String ROOT_STATE_FOLDER = "/var/lib/wooly-provision";

    private final SharedState run;
    private final Login login;
    private final Optional<Become> become;
    private final Optional<String> stateDirectory;
    private final Optional<Bookkeeper> givenKeeper;
    private volatile Retention retention = Retention.USUAL;
    private final Observations observations = new Observations();
    private final AtomicReference<Supplier<Lookahead>> upcoming = new AtomicReference<>(() -> Lookahead.NOTHING);

    HostSession(SharedState run, Login login, Optional<Become> become, Optional<String> stateDirectory) {
        this(run, login, become, stateDirectory, Optional.empty());
    }

    /** A session that writes in the journal of {@code keeper}, whoever its user is. */
    HostSession(SharedState run, Bookkeeper keeper, Optional<Become> become) {
        this(run, keeper.login(), become, Optional.empty(), Optional.of(keeper));
    }

    private HostSession(
            SharedState run,
            Login login,
            Optional<Become> become,
            Optional<String> stateDirectory,
            Optional<Bookkeeper> givenKeeper) {
        this.givenKeeper = givenKeeper;
        this.run = run;
        this.login = login;
        this.become = become;
        this.stateDirectory = stateDirectory;
    }

    /**
     * Runs the planning and performing of one task, on this thread. No other task runs on this connection
     * meanwhile, and a task under another name of the machine waits if it reads the same file or fact.
     */
    public <T> T exclusively(Supplier<T> task) {
        return login.inTurn(() -> {
            observations.forgetAll();
            return run.claims().during(task);
        });
    }

    /** Forgets all that was read from the host, for a task that waits for it to change. */
    public void lookAfresh() {
        if (login.wasReached()) {
            run.machineOf(login).cache().dropAll();
        }
    }

    public HostView view() {
        return view(Map.of());
    }

    /** For a task with this {@code environment}. */
    public HostView view(Map<String, String> environment) {
        return new TaskView(login.name(), environment, () -> plannedView(shell()), run.claims(), observations);
    }

    /** The next read that must ask the host also asks for these paths and files. */
    public void readAhead(Supplier<Lookahead> reads) {
        upcoming.set(reads);
    }

    /** How often the host has been waited for on this connection, the start of each shell included. */
    public int roundTrips() {
        return login.roundTrips();
    }

    /**
     * Makes changes in order, up to the first that fails.
     *
     * @param forReal if false, nothing is written, and in a dry run later tasks see the changes as made
     */
    public Performed perform(Origin origin, List<Change> changes, Visibility visibility, boolean forReal) {
        return perform(
                changes, visibility, () -> forReal ? realPerformer(origin, visibility) : dryPerformer(visibility));
    }

    /** Runs commands that the playbook says change nothing. They take no lock, and leave no entry. */
    public Performed probe(Origin origin, List<Change> commands, Visibility visibility) {
        return perform(commands, visibility, () -> new ProbePerformer(realPerformer(origin, visibility)));
    }

    private Performed perform(List<Change> changes, Visibility visibility, Supplier<Performer> performer) {
        return login.inTurn(() -> {
            try {
                return new ChangeSequence(visibility).of(changes, performer);
            } finally {
                observations.forgetAll();
            }
        });
    }

    /** Writes down what a rollback of this run has to repeat. A dry run does not. */
    public void note(Origin origin, Visibility visibility, Step step) {
        if (!run.dryRun()) {
            Bookkeeper keeper = bookkeeper();
            keeper.ledger().note(keeper, entry(origin, visibility, step));
        }
    }

    public Journal journal() {
        return new Journal(run, bookkeeper());
    }

    /** How much of the journal is to be kept, if this session changes the host. */
    public void retain(Retention wanted) {
        retention = wanted;
    }

    /** Takes the host's lock now, and not at the first change. A dry run takes none. */
    public void lock() {
        if (!run.dryRun()) {
            Bookkeeper keeper = bookkeeper();
            keeper.ledger().lock(keeper);
        }
    }

    /** The handlers that this or an earlier run has called for, and that have not run since. */
    public Set<String> owed() {
        Bookkeeper keeper = bookkeeper();
        return keeper.ledger().owed(keeper.view());
    }

    /** Is on the host's disk when it returns, except in a dry run. */
    public void owe(Collection<String> handlers) {
        if (!handlers.isEmpty()) {
            Bookkeeper keeper = bookkeeper();
            keeper.ledger().owe(keeper, login.name(), handlers);
        }
    }

    public Optional<LastWrite> lastWrite(HostPath path) {
        Bookkeeper keeper = bookkeeper();
        return LastWrite.read(keeper.view(), new StateFolder(keeper.ledger().folder()), path);
    }

    public void settle(String handler) {
        Bookkeeper keeper = bookkeeper();
        keeper.ledger().settle(keeper, login.name(), List.of(handler));
    }

    private Performer dryPerformer(Visibility visibility) {
        return new DryPerformer(plannedView(shell()), observations, run.diffs(), visibility);
    }

    private Performer realPerformer(Origin origin, Visibility visibility) {
        RemoteShell shell = shell();
        return new RealPerformer(
                run,
                run.machineOf(login),
                shell,
                view(shell, new Overlay()),
                observations,
                this::bookkeeper,
                step -> entry(origin, visibility, step),
                visibility);
    }

    private Entry entry(Origin origin, Visibility visibility, Step step) {
        return new Entry(
                        Instant.now(),
                        login.name(),
                        shell().identity().user().name(),
                        origin,
                        visibility == Visibility.FULL,
                        visibility == Visibility.NOTHING,
                        step)
                .withoutSecrets();
    }

    private RemoteShell shell() {
        return login.shell(become);
    }

    /** In a real run the overlay is a new one each time, so what a task only checks is seen by no other. */
    private MachineView plannedView(RemoteShell shell) {
        return view(shell, run.dryRun() ? run.machineOf(login).overlay() : new Overlay());
    }

    private MachineView view(RemoteShell shell, Overlay overlay) {
        Supplier<Lookahead> once =
                () -> upcoming.getAndSet(() -> Lookahead.NOTHING).get();
        HostReader reader = new HostReader(
                shell,
                run.machineOf(login).cache(),
                run.contents(),
                run.readAhead() ? Optional.of(once) : Optional.empty());
        return new MachineView(login.name(), reader, overlay);
    }

    private Bookkeeper bookkeeper() {
        return givenKeeper.orElseGet(this::usualKeeper);
    }

    private Bookkeeper usualKeeper() {
        Optional<Become> user = keepingUser();
        RemoteShell shell = login.shell(user);
        MachineView view = view(shell, new Overlay());
        HostPath folder = view.absolute(new HostPath(
                stateDirectory.filter(text -> !text.isEmpty()).orElse(usualStateFolder(shell.identity()))));
        Machine machine = run.machineOf(login);
        Ledger ledger = machine.ledgers()
                .computeIfAbsent(folder, key -> new Ledger(run, new StateFolder(folder), machine.cache()));
        ledger.retain(retention);
        return new Bookkeeper(ledger, login, user, shell, view);
    }

    /** A cluster's hosts often share home folders, and each host needs a lock and a journal of its own. */
    private static String usualStateFolder(Identity keeper) {
        return keeper.isRoot() ? ROOT_STATE_FOLDER : keeper.stateHome() + "/wooly-provision/" + keeper.hostName();
    }

    /** Root keeps the journal of a task that becomes another user, if the login is root or that user has no home. */
    private Optional<Become> keepingUser() {
        Identity own = shell().identity();
        if (become.isEmpty() || own.isRoot()) {
            return become;
        }
        if (login.shell(Optional.empty()).identity().isRoot()) {
            return Optional.empty();
        }
        return own.homeIsWritable() || stateDirectory.isPresent()
                ? become
                : Optional.of(become.get().as("root"));
    }
}
