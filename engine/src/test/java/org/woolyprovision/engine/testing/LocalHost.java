package org.woolyprovision.engine.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.woolyprovision.engine.host.HostSession;
import org.woolyprovision.engine.host.Hosts;
import org.woolyprovision.engine.host.Performed;
import org.woolyprovision.engine.host.RunInfo;
import org.woolyprovision.engine.host.Visibility;
import org.woolyprovision.engine.host.Workers;
import org.woolyprovision.engine.journal.Origin;
import org.woolyprovision.engine.journal.RecordedRun;
import org.woolyprovision.engine.journal.RecordedStep;
import org.woolyprovision.engine.journal.StateFolder;
import org.woolyprovision.engine.module.ModuleRegistry;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.report.TaskReport;
import org.woolyprovision.engine.rollback.JournalSteps;
import org.woolyprovision.engine.rollback.Reversal;
import org.woolyprovision.engine.rollback.UndoMode;
import org.woolyprovision.engine.transport.Become;
import org.woolyprovision.engine.transport.Connection;
import org.woolyprovision.engine.transport.LocalConnection;
import org.woolyprovision.engine.transport.ShellChannel;

/**
 * A real host for a test: this machine, or whatever a connection reaches. Its state folder is a temporary one, which
 * {@link #close} removes. Each call is a run of its own, and so sees what the test has done to the files meanwhile.
 */
public final class LocalHost implements AutoCloseable {
    public static final String NAME = "localhost";

    private final Connection connection;
    private final Optional<Become> become;
    private final StateFolder state = new StateFolder(new HostPath("/tmp/wooly-provision-test-" + UUID.randomUUID()));
    private final List<HostRun> runs = new ArrayList<>();
    private final boolean ownsConnection;
    private boolean mayHaveState;

    public LocalHost() {
        this(new LocalConnection(Path.of("")), Optional.empty(), true);
    }

    /** The connection stays the caller's to close. */
    public LocalHost(Connection connection) {
        this(connection, Optional.empty(), false);
    }

    public LocalHost(Connection connection, Optional<Become> become) {
        this(connection, become, false);
    }

    private LocalHost(Connection connection, Optional<Become> become, boolean ownsConnection) {
        this.connection = connection;
        this.become = become;
        this.ownsConnection = ownsConnection;
    }

    public StateFolder state() {
        return state;
    }

    /** A view with nothing read yet. It lasts until this host is closed. */
    public HostView view() {
        return start(true).view();
    }

    public <A extends Record> Outcome plan(TaskModule<A> module, A args) {
        try (HostRun run = start(true)) {
            return run.plan(module, args);
        }
    }

    public <A extends Record> Applied dryRun(TaskModule<A> module, A args) {
        try (HostRun run = start(true)) {
            return run.task(module, args);
        }
    }

    public <A extends Record> Applied apply(TaskModule<A> module, A args) {
        try (HostRun run = start(false)) {
            return run.task(module, args);
        }
    }

    /** Runs a command outside any journal, to set a scene or to look at one. */
    public CommandResult run(Command command) {
        try (HostRun run = start(true)) {
            Change change = new Change.RunCommand("a test's own command", command, Change.Effect.NONE);
            Performed performed =
                    run.session().perform(Origin.of("", "", NAME), List.of(change), Visibility.FULL, true);
            if (performed.failure().isPresent()) {
                throw performed.failure().get();
            }
            return performed.commands().get(0);
        }
    }

    /** A run of several tasks. A real one holds the host's lock from its first change until it is closed. */
    public HostRun start(boolean dryRun) {
        mayHaveState |= !dryRun;
        String id = UUID.randomUUID().toString();
        Hosts hosts = new Hosts(new RunInfo(id, Instant.now(), "test.yml", List.of(NAME)), dryRun, true);
        HostSession session = hosts.session(
                NAME, "local", Borrowed::new, become, Optional.of(state.path().text()));
        HostRun run = new HostRun(id, hosts, session, dryRun);
        runs.add(run);
        return run;
    }

    /** Empty if that run changed nothing. */
    public Optional<RecordedRun> journal(HostRun run) {
        try (HostRun reading = start(true)) {
            return RecordedRun.read(reading.view(), state, run.id());
        }
    }

    /** Takes a run back as a rollback does. */
    public void undo(HostRun run) {
        List<RecordedStep> steps = journal(run).map(RecordedRun::lasting).orElse(List.of());
        List<TaskReport> tasks = new ArrayList<>();
        try (HostRun undoing = start(false);
                Workers workers = new Workers(1)) {
            Reversal reversal = new Reversal(ModuleRegistry.of(), UndoMode.CAREFUL, false, workers, tasks::add);
            reversal.takeBack(0, List.of(new JournalSteps(undoing.session().journal(), steps)));
            assertThat(reversal.isWhole()).as("%s", tasks).isTrue();
        }
    }

    @Override
    public void close() {
        runs.forEach(HostRun::close);
        if (mayHaveState) {
            run(Command.of("rm", "-rf", state.path().text()));
        }
        if (ownsConnection) {
            connection.close();
        }
    }

    /** The connection, for one run: closing it ends only that run's shells. */
    private final class Borrowed implements Connection {
        private final List<ShellChannel> shells = new ArrayList<>();

        @Override
        public ShellChannel openShell(Optional<Become> user) {
            ShellChannel shell = connection.openShell(user);
            shells.add(shell);
            return shell;
        }

        @Override
        public void close() {
            shells.forEach(ShellChannel::close);
            shells.clear();
        }
    }
}
