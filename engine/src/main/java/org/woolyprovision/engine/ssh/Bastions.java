package org.woolyprovision.engine.ssh;

import java.util.Deque;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.transport.UnreachableException;

/** The one connection to each jump host of a run. A login that failed is not tried again for the next host behind it. */
final class Bastions implements AutoCloseable {
    private final Function<SshTarget, SshConnection> dial;
    private final Map<SshTarget, Bastion> known = new ConcurrentHashMap<>();
    private final Deque<SshConnection> opened = new ConcurrentLinkedDeque<>();
    private volatile boolean closed;

    Bastions(Function<SshTarget, SshConnection> dial) {
        this.dial = dial;
    }

    SshConnection connection(SshTarget target) {
        return known.computeIfAbsent(target, Bastion::new).connection();
    }

    /** The last hop first. */
    @Override
    public void close() {
        closed = true;
        for (SshConnection last = opened.pollLast(); last != null; last = opened.pollLast()) {
            last.close();
        }
    }

    private final class Bastion {
        private final SshTarget target;
        private @Nullable SshConnection connection;
        private @Nullable UnreachableException failure;

        Bastion(SshTarget target) {
            this.target = target;
        }

        synchronized SshConnection connection() {
            if (failure != null) {
                throw failure;
            }
            if (connection != null && connection.isOpen()) {
                return connection;
            }
            try {
                connection = dial.apply(target);
            } catch (UnreachableException e) {
                failure = new UnreachableException(
                        "the jump host " + target.host() + " cannot be used: " + e.getMessage(), e);
                throw failure;
            }
            opened.add(connection);
            if (closed) {
                connection.close();
            }
            return connection;
        }
    }
}
