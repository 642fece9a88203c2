package org.woolyprovision.engine.ssh;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.woolyprovision.engine.transport.Background;
import org.woolyprovision.engine.transport.UnreachableException;

/** Keeps the unfinished logins at one sshd under its usual MaxStartups of 10. Safe for many threads. */
final class LoginQueue {
    private static final int AT_ONCE = 8;
    /** A login that takes longer gives its turn up, or dead hosts would wait out their time limits in a queue. */
    private static final Duration TURN = Duration.ofSeconds(3);

    private final Map<Object, Semaphore> servers = new ConcurrentHashMap<>();
    private final Map<Object, Duration> slowestLogins = new ConcurrentHashMap<>();

    <T> T inTurn(SshTarget target, Supplier<T> login) {
        Semaphore turns = servers.computeIfAbsent(server(target), unused -> new Semaphore(AT_ONCE, true));
        try {
            turns.acquire();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new UnreachableException("the run ended before " + target.address() + " was contacted", e);
        }
        AtomicBoolean over = new AtomicBoolean();
        Runnable release = () -> turns.release(over.getAndSet(true) ? 0 : 1);
        Future<?> expiry = Background.after(turn(target), release);
        long start = System.nanoTime();
        try {
            T connection = login.get();
            slowestLogins.merge(server(target), Duration.ofNanos(System.nanoTime() - start), LoginQueue::longer);
            return connection;
        } finally {
            expiry.cancel(false);
            release.run();
        }
    }

    /** A slow bastion looks like a dead host, until a login has shown how long it takes. */
    private Duration turn(SshTarget target) {
        return target.route() instanceof Route.Command
                ? longer(
                        TURN,
                        slowestLogins.getOrDefault(
                                server(target), target.timing().connect()))
                : TURN;
    }

    private static Duration longer(Duration one, Duration other) {
        return one.compareTo(other) > 0 ? one : other;
    }

    /** One ProxyCommand mostly logs in to one bastion, whichever host it is run for. */
    private static Object server(SshTarget target) {
        return target.route() instanceof Route.Command command
                ? command.origin()
                : List.of(target.route(), target.host(), target.port());
    }
}
