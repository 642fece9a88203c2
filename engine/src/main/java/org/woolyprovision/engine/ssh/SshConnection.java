package org.woolyprovision.engine.ssh;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import net.schmizz.sshj.SSHClient;
import net.schmizz.sshj.common.DisconnectReason;
import net.schmizz.sshj.common.SSHException;
import net.schmizz.sshj.connection.channel.OpenFailException;
import net.schmizz.sshj.transport.TransportException;
import org.woolyprovision.engine.transport.Background;
import org.woolyprovision.engine.transport.Become;
import org.woolyprovision.engine.transport.Connection;
import org.woolyprovision.engine.transport.ErrorTail;
import org.woolyprovision.engine.transport.ShellChannel;
import org.woolyprovision.engine.transport.ShellHandshake;
import org.woolyprovision.engine.transport.UnreachableException;

/** A finished login. */
final class SshConnection implements Connection {
    /** One word, which sh, csh and fish all read alike; the rest goes through the shell's input. */
    private static final String SHELL = "/bin/sh";

    private final SshTarget target;
    private final SSHClient client;
    private final Wire wire;
    private final List<ShellChannel> shells = new CopyOnWriteArrayList<>();

    SshConnection(SshTarget target, SSHClient client, Wire wire) {
        this.target = target;
        this.client = client;
        this.wire = wire;
    }

    @Override
    public ShellChannel openShell(Optional<Become> become) {
        ShellChannel shell =
                ShellHandshake.open(this::launch, become, target.timing().step());
        shells.add(shell);
        return shell;
    }

    private ShellChannel launch(ErrorTail errors) {
        SessionStreams session = new SessionStreams(client.getConnection(), errors);
        try {
            session.open();
            session.exec(SHELL);
            return new SshShell(session, errors, wire);
        } catch (OpenFailException e) {
            throw new UnreachableException(
                    target.address() + " refused another session: " + e.getMessage()
                            + ". Raise MaxSessions in its sshd_config: each become_user needs one.",
                    e);
        } catch (SSHException e) {
            throw new UnreachableException(
                    "cannot start a shell on " + target.address() + ": "
                            + wire.explained(e).getMessage() + ". Check the host and the network, and run again.",
                    e);
        }
    }

    Link tunnelTo(SshTarget behind) {
        return TunnelLink.to(behind, client.getConnection());
    }

    boolean isOpen() {
        return !wire.isClosed();
    }

    /** Any answer will do, and OpenSSH's is a refusal. */
    void askForSignOfLife() {
        try {
            client.getConnection().sendGlobalRequest("keepalive@openssh.com", true, new byte[0]);
        } catch (SSHException e) {
            wire.close();
        }
    }

    @Override
    public void close() {
        shells.forEach(ShellChannel::close);
        // sshj's disconnect() says nothing to the host once its own reader has gone.
        Background.within(
                Duration.ofSeconds(1),
                () -> client.getTransport()
                        .die(new TransportException(DisconnectReason.BY_APPLICATION, "the run has ended")));
        wire.close();
    }
}
