package org.woolyprovision.engine.ssh;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.util.concurrent.Future;
import net.schmizz.sshj.common.IOUtils;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.transport.Background;
import org.woolyprovision.engine.transport.UnreachableException;

/**
 * The TCP connection to a host, which cuts itself when the host falls silent. sshj's keep-alive cannot do that during
 * an upload, because it queues behind the write that is stuck; and it costs a thread for each host.
 */
final class Wire implements AutoCloseable {
    private final Socket socket;
    private volatile long lastHeard = System.nanoTime();
    private volatile @Nullable String cutBecause;
    private volatile @Nullable Future<?> nextCheck;

    private Wire(Socket socket) {
        this.socket = socket;
    }

    /** Tries each address of the host in turn. */
    static Wire to(SshTarget target) {
        IOException failure = new UnknownHostException();
        for (InetAddress address : addresses(target)) {
            Socket socket = new Socket(Proxy.NO_PROXY);
            try {
                int limit = (int) target.timing().connect().toMillis();
                socket.setTcpNoDelay(true);
                socket.setKeepAlive(true);
                // This bounds the wait for the greeting; afterwards sshj reads on through such timeouts.
                socket.setSoTimeout(limit);
                socket.connect(new InetSocketAddress(address, target.port()), limit);
                return new Wire(socket);
            } catch (IOException e) {
                IOUtils.closeQuietly(socket);
                failure = e;
            }
        }
        throw new UnreachableException(explain(target, failure), failure);
    }

    private static InetAddress[] addresses(SshTarget target) {
        try {
            return InetAddress.getAllByName(target.host());
        } catch (UnknownHostException e) {
            throw new UnreachableException(
                    "the name " + target.host() + " is unknown. Check its spelling, or set ansible_host to the host's"
                            + " address; aliases in ~/.ssh/config are not read.",
                    e);
        }
    }

    private static String explain(SshTarget target, IOException failure) {
        if (failure instanceof SocketTimeoutException) {
            return timedOut(target);
        }
        if (failure instanceof ConnectException
                && String.valueOf(failure.getMessage()).contains("refused")) {
            return target.address() + " refused the connection. Check that sshd runs there, and ansible_port.";
        }
        return "cannot connect to " + target.address() + ": " + failure.getMessage()
                + ". Check that the host is up, and ansible_host.";
    }

    static String timedOut(SshTarget target) {
        return "the connection to " + target.address() + " timed out after "
                + target.timing().connect().toSeconds()
                + " s. Check that the host is up and no firewall is in the way, or raise ansible_timeout.";
    }

    InputStream input() throws IOException {
        return new FilterInputStream(socket.getInputStream()) {
            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                try {
                    int count = in.read(bytes, offset, length);
                    lastHeard = System.nanoTime();
                    return count;
                } catch (IOException e) {
                    throw explained(e);
                }
            }
        };
    }

    OutputStream output() throws IOException {
        return socket.getOutputStream();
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
        if (socket.isClosed()) {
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
        IOUtils.closeQuietly(socket);
        Future<?> pending = nextCheck;
        if (pending != null) {
            pending.cancel(false);
        }
    }
}
