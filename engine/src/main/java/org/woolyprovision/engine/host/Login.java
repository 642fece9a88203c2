package org.woolyprovision.engine.host;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.host.shell.RemoteShell;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.engine.transport.Become;
import org.woolyprovision.engine.transport.Connection;
import org.woolyprovision.engine.transport.UnreachableException;

/** One connection of an inventory name, and its shell for each user. What failed once is not tried again. */
final class Login {
    private final String name;
    private final Supplier<Connection> connect;
    private final ReentrantLock taskTurn = new ReentrantLock();
    private final Map<Optional<Become>, RemoteShell> shells = new ConcurrentHashMap<>();
    private final Map<Optional<Become>, TaskFailure> refusals = new HashMap<>();
    private final List<Connection> retired = new CopyOnWriteArrayList<>();
    private volatile @Nullable Connection connection;
    private volatile @Nullable RuntimeException failure;
    private volatile @Nullable String machine;
    private volatile Become way = new Become("root", Optional.empty());

    Login(String name, Supplier<Connection> connect) {
        this.name = name;
        this.connect = connect;
    }

    /** The sudo password and program are the login's, whichever user it becomes. */
    void learn(Become become) {
        way = new Become(become.user(), become.password().or(way::password), become.sudo());
    }

    Become becoming(String user) {
        return way.as(user);
    }

    String name() {
        return name;
    }

    <T> T inTurn(Supplier<T> task) {
        taskTurn.lock();
        try {
            return task.get();
        } finally {
            taskTurn.unlock();
        }
    }

    synchronized RemoteShell shell(Optional<Become> become) {
        shells.values().forEach(shell -> shell.loss().ifPresent(loss -> failure = loss));
        RuntimeException known = failure == null ? refusals.get(become) : failure;
        if (known != null) {
            throw known;
        }
        RemoteShell shell = shells.get(become);
        if (shell == null) {
            shell = open(connection(), become);
            shells.put(become, shell);
            machine = Objects.requireNonNullElse(machine, shell.identity().machine());
        }
        return shell;
    }

    boolean wasReached() {
        return machine != null;
    }

    /** As the first shell named it, since a task may rename the host before another starts. A shell must be open. */
    String machine() {
        return Objects.requireNonNull(machine);
    }

    private Connection connection() {
        try {
            Connection open = Objects.requireNonNullElseGet(connection, connect);
            connection = open;
            return open;
        } catch (RuntimeException e) {
            failure = e;
            throw e;
        }
    }

    private RemoteShell open(Connection open, Optional<Become> become) {
        try {
            return new RemoteShell(name, open.openShell(become));
        } catch (UnreachableException e) {
            failure = e;
            throw e;
        } catch (TaskFailure e) {
            // Trying a wrong password for every task would lock the account.
            refusals.put(become, e);
            throw e;
        }
    }

    /** The next shell comes from a new login. The old one stays open, since the host's lock may live in it. */
    synchronized void renew() {
        Optional.ofNullable(connection).ifPresent(retired::add);
        connection = null;
        shells.clear();
        refusals.clear();
    }

    int roundTrips() {
        return shells.values().stream().mapToInt(RemoteShell::roundTrips).sum();
    }

    void close() {
        failure = new UnreachableException("the connection to " + name + " is closed, since the run has ended");
        retired.forEach(Connection::close);
        Optional.ofNullable(connection).ifPresent(Connection::close);
    }
}
