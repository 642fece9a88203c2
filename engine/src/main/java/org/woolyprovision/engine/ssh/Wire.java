package org.woolyprovision.engine.ssh;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.transport.Background;

/**
 * The link to a host, which cuts itself when the host falls silent. sshj's keep-alive cannot do that during
 * an upload, because it queues behind the write that is stuck; and it costs a thread for each host.
 */
final class Wire implements AutoCloseable {
    private final Link link;
    private volatile boolean closed;
    private volatile long lastHeard = System.nanoTime();
    private volatile @Nullable String cutBecause;
    private volatile @Nullable Future<?> nextCheck;

    private final AtomicReference<@Nullable LeanReader> successor = new AtomicReference<>();

    Wire(Link link) {
        this.link = link;
    }

    InputStream input() throws IOException {
        return new FilterInputStream(link.input()) {
            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                LeanReader next = successor.getAndSet(null);
                if (next != null) {
                    throw next.takeOver(this, length);
                }
                try {
                    int count = in.read(bytes, offset, length);
                    if (count < 0 && (wasCut() || (!closed && !remarks().isEmpty()))) {
                        throw new IOException("the connection ended" + remarks());
                    }
                    lastHeard = System.nanoTime();
                    return count;
                } catch (IOException e) {
                    throw explained(e);
                }
            }
        };
    }

    /** It takes over at the next read. */
    void handOverTo(LeanReader reader) {
        successor.set(reader);
    }

    OutputStream output() throws IOException {
        return link.output();
    }

    String remarks() {
        return link.remarks();
    }

    boolean wasCut() {
        return cutBecause != null;
    }

    boolean isClosed() {
        return closed;
    }

    /** The failure under its real cause, if that is that we cut the connection. */
    IOException explained(IOException failure) {
        return cutBecause == null ? failure : new IOException(cutBecause, failure);
    }

    /** From now on, asks a silent host for a sign of life, and cuts the connection if none comes. */
    void watch(SshTarget.Timing timing, Runnable ask) {
        if (!timing.aliveInterval().isZero()) {
            checkLater(timing, ask, 0);
        }
    }

    /** Counts questions and not seconds, so that a control machine that was paused does not drop every host. */
    private void checkLater(SshTarget.Timing timing, Runnable ask, int unanswered) {
        long heard = lastHeard;
        if (closed) {
            return;
        }
        nextCheck = Background.after(timing.aliveInterval(), () -> {
            if (lastHeard != heard) {
                checkLater(timing, ask, 0);
            } else if (unanswered < timing.aliveCount()) {
                checkLater(timing, ask, unanswered + 1);
                ask.run();
            } else {
                cut("the host has not answered for "
                        + timing.aliveInterval().multipliedBy(unanswered + 1L).toSeconds() + " s");
            }
        });
    }

    void cut(String reason) {
        cutBecause = reason;
        close();
    }

    @Override
    public void close() {
        closed = true;
        link.close();
        Future<?> pending = nextCheck;
        if (pending != null) {
            pending.cancel(false);
        }
    }
}
