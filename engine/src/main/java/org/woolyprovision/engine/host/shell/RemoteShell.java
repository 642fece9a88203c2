package org.woolyprovision.engine.host.shell;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.engine.transport.ShellChannel;
import org.woolyprovision.engine.transport.UnreachableException;

/** One long-lived {@code sh} with the library loaded. It answers one request at a time, from any thread. */
public final class RemoteShell {
    private static final Duration START_PATIENCE = Duration.ofMinutes(1);

    private final String host;
    private final Wire wire;
    private final String key = ShellLibrary.newToken();
    private final Identity identity;
    private final ReentrantLock turn = new ReentrantLock();
    private final AtomicInteger roundTrips = new AtomicInteger();
    private final AtomicInteger nextLockDescriptor = new AtomicInteger(7);
    private volatile @Nullable UnreachableException lost;

    public RemoteShell(String host, ShellChannel channel) {
        this.host = host;
        this.wire = new Wire(channel);
        String token = ShellLibrary.newToken();
        String start = ShellLibrary.FUNCTIONS + "serve " + key + " " + token + "; exit\n";
        Reply reply = exchange(start, Optional.empty(), token, START_PATIENCE);
        if (!reply.succeeded()) {
            channel.close();
            throw new TaskFailure(host + " has no \"" + reply.text() + "\" on its PATH; install GNU coreutils and sed");
        }
        this.identity = Identity.parse(host, reply.text()).orElseThrow(this::nonsense);
    }

    public Identity identity() {
        return identity;
    }

    /** @throws UnreachableException now and ever after, once the shell is lost */
    public Reply send(Request request) {
        request.payload().ifPresent(RemoteShell::requireReadable);
        turn.lock();
        try {
            if (lost != null) {
                throw lost;
            }
            String token = ShellLibrary.newToken();
            long size = request.payload().map(Content::size).orElse(0L);
            String text = key + " " + token + " " + size + "\n" + request.calls() + "\n";
            return exchange(text, request.payload(), token, request.patience());
        } finally {
            turn.unlock();
        }
    }

    /** As {@link #send} for each in turn, whatever the status of the one before, in one round trip. */
    public List<Reply> sendTogether(List<Request> requests) {
        if (requests.size() == 1) {
            return List.of(send(requests.get(0)));
        }
        String token = ShellLibrary.newToken();
        Request all = requests.stream()
                .reduce((earlier, later) -> earlier.andAfter(token, later))
                .orElseThrow();
        List<Reply> replies = send(all).split(token);
        if (replies.size() != requests.size()) {
            throw nonsense();
        }
        return replies;
    }

    /** Whether a request would be sent at once. */
    public boolean isIdle() {
        return lost == null && !turn.isLocked();
    }

    public Optional<UnreachableException> loss() {
        return Optional.ofNullable(lost);
    }

    /** Gives the shell up, for a reply that makes no sense. */
    public UnreachableException nonsense() {
        UnreachableException failure = new UnreachableException(
                host + " gave an answer that cannot be understood; check that it has a POSIX sh and GNU coreutils");
        lost = failure;
        return failure;
    }

    /** A file descriptor in the shell that commands do not inherit. */
    public int reserveLockDescriptor() {
        int descriptor = nextLockDescriptor.getAndIncrement();
        if (descriptor > 9) {
            throw new TaskFailure(
                    "a run can use three state folders on " + host + "; give provision_state_dir one value");
        }
        return descriptor;
    }

    public int roundTrips() {
        return roundTrips.get();
    }

    private Reply exchange(String text, Optional<Content> payload, String token, Duration patience) {
        roundTrips.incrementAndGet();
        try {
            return wire.exchange(text, payload, token, patience);
        } catch (IOException e) {
            UnreachableException failure = new UnreachableException(
                    "lost the connection to " + host + ": " + e.getMessage() + ". Check the host, and run again.", e);
            lost = failure;
            throw failure;
        }
    }

    /** Once a payload is announced, failing to send it costs the connection. */
    private static void requireReadable(Content content) {
        try {
            content.open().close();
        } catch (IOException e) {
            throw new TaskFailure("cannot read a file on the control machine: " + e.getMessage(), e);
        }
    }
}
