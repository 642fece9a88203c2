package org.woolyprovision.engine.ssh;

import java.io.IOException;
import java.net.SocketTimeoutException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.schmizz.sshj.Config;
import net.schmizz.sshj.SSHClient;
import net.schmizz.sshj.common.DisconnectReason;
import net.schmizz.sshj.common.SSHRuntimeException;
import org.woolyprovision.engine.transport.Background;
import org.woolyprovision.engine.transport.Connection;
import org.woolyprovision.engine.transport.UnreachableException;

/** Logs in to hosts, reading each key file and known_hosts file once. Safe for many threads. */
public final class SshDialer {
    /** Time for a person to touch a security key or confirm to an agent, and as long as sshd waits by default. */
    private static final Duration LOGIN_LIMIT = Duration.ofMinutes(2);

    private final Config configuration = Algorithms.configuration();
    private final KnownHosts knownHosts = new KnownHosts();
    private final Map<Path, KeyFile> keyFiles = new ConcurrentHashMap<>();

    /**
     * Connects, checks the host's key and logs in.
     *
     * @throws UnreachableException if any of that fails
     */
    public Connection open(SshTarget target) {
        HostKeyCheck check = new HostKeyCheck(knownHosts, target);
        Wire wire = Wire.to(target);
        Future<?> alarm = Background.after(
                target.timing().connect().plus(LOGIN_LIMIT), () -> wire.cut("the login took too long"));
        try {
            SSHClient client = greet(target, wire, check);
            try (KeyRing keys =
                    new KeyRing(target.credentials(), path -> keyFiles.computeIfAbsent(path, KeyFile::read))) {
                new Login(client, target, keys).perform();
            }
            SshConnection connection = new SshConnection(target, client, wire);
            wire.watch(target.timing(), connection::askForSignOfLife);
            return connection;
        } catch (RuntimeException e) {
            wire.close();
            throw e;
        } finally {
            alarm.cancel(false);
        }
    }

    private SSHClient greet(SshTarget target, Wire wire, HostKeyCheck check) {
        SSHClient client = new SSHClient(configuration);
        int stepLimit = (int) target.timing().step().toMillis();
        client.getTransport().setTimeoutMs(stepLimit);
        client.getConnection().setTimeoutMs(stepLimit);
        // A dying connection needs locks that a stuck writer holds until the socket is closed.
        client.getTransport().setDisconnectListener((reason, message) -> {
            if (reason != DisconnectReason.BY_APPLICATION) {
                wire.close();
            }
        });
        client.addHostKeyVerifier(check);
        try {
            client.connectVia(wire.input(), wire.output());
            return client;
        } catch (IOException | SSHRuntimeException e) {
            throw new UnreachableException(check.refusal().orElseGet(() -> explain(target, e)), e);
        }
    }

    private static String explain(SshTarget target, Exception failure) {
        if (failure.getCause() instanceof SocketTimeoutException || failure.getCause() instanceof TimeoutException) {
            return Wire.timedOut(target);
        }
        String said = String.valueOf(failure.getMessage());
        Matcher offer = Pattern.compile("settlement of (?:\\w+2\\w+?(?=Cipher|MAC))?(\\w+)Algorithms: .* and \\[(.*)]")
                .matcher(said);
        if (offer.find()) {
            return target.address() + " shares no " + offer.group(1) + " algorithm with us; it offers " + offer.group(2)
                    + ". Allow OpenSSH's default algorithms in its sshd_config.";
        }
        return target.address() + " did not complete the SSH greeting: " + said
                + ". Check that ansible_port is sshd's port, and that sshd's MaxStartups or a firewall is not"
                + " dropping connections.";
    }
}
