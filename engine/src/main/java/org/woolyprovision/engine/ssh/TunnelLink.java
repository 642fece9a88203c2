package org.woolyprovision.engine.ssh;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import net.schmizz.sshj.common.IOUtils;
import net.schmizz.sshj.common.Message;
import net.schmizz.sshj.common.SSHException;
import net.schmizz.sshj.common.SSHPacket;
import net.schmizz.sshj.connection.Connection;
import net.schmizz.sshj.connection.channel.OpenFailException;
import org.woolyprovision.engine.transport.Background;
import org.woolyprovision.engine.transport.ErrorTail;
import org.woolyprovision.engine.transport.UnreachableException;

/** A TCP connection that a jump host makes for us, as for {@code ssh -W}. */
final class TunnelLink implements Link {
    private final Forwarding channel;
    private final AtomicBoolean closed = new AtomicBoolean();

    private TunnelLink(Forwarding channel) {
        this.channel = channel;
    }

    static Link to(SshTarget target, Connection jumpHost) {
        Forwarding channel = new Forwarding(jumpHost, target);
        try {
            channel.connect();
            return new TunnelLink(channel);
        } catch (OpenFailException e) {
            if (e.getReason() == OpenFailException.Reason.ADMINISTRATIVELY_PROHIBITED) {
                throw new UnreachableException(
                        "the jump host does not allow a connection to " + target.address()
                                + ". See AllowTcpForwarding and PermitOpen in its sshd_config, and the options of the"
                                + " key in authorized_keys.",
                        e);
            }
            throw new NoAnswer(
                    "cannot connect to " + target.address() + ": "
                            + Objects.requireNonNullElse(e.getMessage(), "refused")
                                    .replaceAll("\\p{Cc}", " ")
                            + ". Check that the host is up, and that the jump host knows it by that name and port.",
                    e);
        } catch (SSHException e) {
            if (e.getCause() instanceof TimeoutException) {
                throw NoAnswer.timedOut(target, "", e);
            }
            throw new NoAnswer(
                    "the jump host was lost on the way to " + target.address() + ": " + e.getMessage()
                            + ". Check it and the network, and run again.",
                    e);
        }
    }

    @Override
    public InputStream input() {
        return channel.getInputStream();
    }

    @Override
    public OutputStream output() {
        return new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                channel.send(bytes, offset, length);
            }
        };
    }

    /** Does not wait, since the caller may be the thread that would hear the jump host's answer. */
    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            Background.run(() -> IOUtils.closeQuietly(channel::abandon, channel));
        }
    }

    /** Once open, it behaves as a session does, and needs the same care in writing and closing. */
    private static final class Forwarding extends SessionStreams {
        private final SshTarget target;

        Forwarding(Connection connection, SshTarget target) {
            super(connection, new ErrorTail());
            this.target = target;
        }

        void connect() throws SSHException {
            trans.write(new SSHPacket(Message.CHANNEL_OPEN)
                    .putString("direct-tcpip")
                    .putUInt32(getID())
                    .putUInt32(getLocalWinSize())
                    .putUInt32(getLocalMaxPacketSize())
                    .putString(target.host())
                    .putUInt32(target.port())
                    .putString("127.0.0.1")
                    .putUInt32(65_535));
            openEvent.await(target.timing().connect().toMillis(), TimeUnit.MILLISECONDS);
        }
    }
}
