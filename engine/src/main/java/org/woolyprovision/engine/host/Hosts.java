package org.woolyprovision.engine.host;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.woolyprovision.engine.transport.Become;
import org.woolyprovision.engine.transport.Connection;

/** The hosts of one run. Closing it completes their journals, frees their locks and ends their connections. */
public final class Hosts implements AutoCloseable {
    private static final int CLOSING_THREADS = 32;

    private final SharedState run;
    private volatile boolean interrupted;
    private final Map<LoginKey, Login> logins = new ConcurrentHashMap<>();
    private final Map<SessionKey, HostSession> sessions = new ConcurrentHashMap<>();

    private record LoginKey(String name, Object route) {}

    private record SessionKey(LoginKey login, Optional<Become> become, Optional<String> stateDirectory) {}

    public Hosts(RunInfo run, boolean dryRun, boolean readAhead) {
        this.run = new SharedState(run, dryRun, readAhead);
    }

    /**
     * Contacts nothing until the session is used.
     *
     * @param route how the host is reached; sessions of one name share a connection if their routes are equal
     * @param connect called once for a name and route, and again after {@link #reconnect}
     * @param stateDirectory where the lock and the journal are, if not in the usual place
     */
    public HostSession session(
            String inventoryName,
            Object route,
            Supplier<Connection> connect,
            Optional<Become> become,
            Optional<String> stateDirectory) {
        LoginKey loginKey = new LoginKey(inventoryName, route);
        Login login = logins.computeIfAbsent(loginKey, key -> new Login(inventoryName, connect));
        become.ifPresent(login::learn);
        return sessions.computeIfAbsent(
                new SessionKey(loginKey, become, stateDirectory),
                key -> new HostSession(run, login, become, stateDirectory));
    }

    /** Later tasks on this host log in afresh, and so see such things as the user's new groups. */
    public void reconnect(String inventoryName) {
        logins.values().stream()
                .filter(login -> login.name().equals(inventoryName))
                .forEach(Login::renew);
    }

    public void noteInterruption() {
        interrupted = true;
    }

    public String runId() {
        return run.header().id();
    }

    /** The journals in which this run has written. */
    public List<Journal> written() {
        return run.machines().values().stream()
                .flatMap(machine -> machine.ledgers().values().stream())
                .flatMap(ledger -> ledger.written().stream())
                .toList();
    }

    /** How often the busiest connection has been waited for. */
    public int mostRoundTrips() {
        return logins.values().stream().mapToInt(Login::roundTrips).max().orElse(0);
    }

    @Override
    public void close() {
        try {
            inParallel(
                    run.machines().values().stream()
                            .flatMap(machine -> machine.ledgers().values().stream())
                            .filter(Ledger::isLocked)
                            .toList(),
                    ledger -> ledger.finish(interrupted));
        } finally {
            inParallel(List.copyOf(logins.values()), Login::close);
        }
    }

    private static <T> void inParallel(List<T> items, Consumer<T> action) {
        ExecutorService pool = Executors.newFixedThreadPool(CLOSING_THREADS);
        try {
            CompletableFuture.allOf(items.stream()
                            .map(item -> CompletableFuture.runAsync(() -> action.accept(item), pool))
                            .toArray(CompletableFuture<?>[]::new))
                    .join();
        } finally {
            pool.shutdown();
        }
    }
}
