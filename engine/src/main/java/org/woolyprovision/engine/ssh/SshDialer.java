package org.woolyprovision.engine.ssh;

import java.io.IOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.schmizz.sshj.Config;
import net.schmizz.sshj.SSHClient;
import net.schmizz.sshj.common.DisconnectReason;
import net.schmizz.sshj.common.SSHRuntimeException;
import org.woolyprovision.engine.transport.Background;
import org.woolyprovision.engine.transport.Connection;
import org.woolyprovision.engine.transport.Prompts;
import org.woolyprovision.engine.transport.UnreachableException;

/** Logs in to hosts, reading each key file and known_hosts file once. Safe for many threads. */
public final class SshDialer implements AutoCloseable {
    private static final int TRIES_WHEN_CROWDED = 4;
    private static final long LONGEST_PAUSE_SECONDS = 30;

    private final Map<String, String> environment;
    private final Prompts prompts;
    private final KeyFiles keyFiles;
    private final Map<Policy, Config> configurations = new ConcurrentHashMap<>();
    private final KnownHosts knownHosts = new KnownHosts();
    private final LoginQueue pacing = new LoginQueue();
    private final Bastions bastions = new Bastions(this::connect);

    /** A ProxyCommand gets {@code environment}. */
    public SshDialer(Map<String, String> environment, Prompts prompts) {
        this.environment = environment;
        this.prompts = prompts;
        this.keyFiles = new KeyFiles(prompts);
    }

    /**
     * Connects, checks the host's key and logs in.
     *
     * @throws UnreachableException if any of that fails
     */
    public Connection open(SshTarget target) {
        return connect(target);
    }

    /** Ends the connections to jump hosts, and so all that go through them. */
    @Override
    public void close() {
        bastions.close();
    }

    private SshConnection connect(SshTarget target) {
        Config configuration = configurations.computeIfAbsent(target.trust().policy(), Algorithms::configuration);
        int crowded = 0;
        int failed = 0;
        while (true) {
            Supplier<Link> link = way(target);
            try {
                return pacing.inTurn(target, () -> logIn(target, configuration, new Wire(link.get())));
            } catch (NoAnswer e) {
                if (e.isCrowded() && ++crowded < TRIES_WHEN_CROWDED) {
                    pause(Duration.ofMillis(ThreadLocalRandom.current().nextLong(100L << crowded, 200L << crowded)), e);
                } else if (++failed < target.timing().attempts()) {
                    pause(Duration.ofSeconds(Math.min(LONGEST_PAUSE_SECONDS, 1L << Math.min(failed - 1, 5))), e);
                } else {
                    throw e;
                }
            }
        }
    }

    /** A jump host is logged in to first, outside the turn of the host behind it. */
    private Supplier<Link> way(SshTarget target) {
        if (target.route() instanceof Route.Jump jump) {
            SshConnection bastion = bastions.connection(jump.host());
            return () -> bastion.tunnelTo(target);
        }
        if (target.route() instanceof Route.Command command) {
            return () -> CommandLink.start(command, environment);
        }
        return () -> SocketLink.to(target, (Route.Direct) target.route());
    }

    private static void pause(Duration length, NoAnswer failure) {
        try {
            Thread.sleep(length.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw failure;
        }
    }

    private SshConnection logIn(SshTarget target, Config configuration, Wire wire) {
        Future<?> alarm = Background.after(
                target.timing().connect().plus(Login.LIMIT), () -> wire.cut("the login took too long"));
        try {
            SSHClient client = greet(target, configuration, wire);
            try (KeyRing keys = new KeyRing(target.credentials(), keyFiles)) {
                new Login(client, target, keys, prompts).perform();
            }
            LeanReader.of(client.getTransport()).ifPresent(wire::handOverTo);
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

    private SSHClient greet(SshTarget target, Config configuration, Wire wire) {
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
        HostKeyCheck check = new HostKeyCheck(knownHosts, target);
        client.addHostKeyVerifier(check);
        Future<?> alarm = Background.after(target.timing().connect(), () -> {
            if (!check.hasGreeted()) {
                wire.cut("the host sent no greeting");
            }
        });
        try {
            client.connectVia(wire.input(), wire.output());
            return client;
        } catch (IOException | SSHRuntimeException e) {
            throw check.refusal()
                    .map(refusal -> new UnreachableException(refusal, e))
                    .orElseGet(() -> explain(target, wire, check.hasGreeted(), e));
        } finally {
            alarm.cancel(false);
        }
    }

    private static UnreachableException explain(SshTarget target, Wire wire, boolean greeted, Exception failure) {
        if (wire.wasCut()
                || failure.getCause() instanceof SocketTimeoutException
                || failure.getCause() instanceof TimeoutException) {
            wire.close();
            return NoAnswer.timedOut(target, wire.remarks(), failure);
        }
        String said = String.valueOf(failure.getMessage());
        Matcher offer = Pattern.compile("settlement of (?:\\w+2\\w+?(?=Cipher|MAC))?(\\w+)Algorithms: .* and \\[(.*)]")
                .matcher(said);
        if (offer.find()) {
            return new UnreachableException(
                    target.address() + " shares no " + offer.group(1) + " algorithm with us; it offers "
                            + offer.group(2) + ". Allow OpenSSH's default algorithms in its sshd_config and in your"
                            + " ssh_config.",
                    failure);
        }
        if (target.route() instanceof Route.Command) {
            String remarks = wire.remarks();
            return new NoAnswer(
                    "no SSH greeting came from " + target.address() + remarks + ". Try that command by hand.",
                    failure,
                    remarks.contains("exchange_identification"));
        }
        return new NoAnswer(
                target.address() + " did not complete the SSH greeting: " + said + ". Check that "
                        + target.setting("ansible_port", "Port")
                        + " is sshd's port, and that sshd's MaxStartups or a firewall is not dropping connections.",
                failure,
                !greeted);
    }
}
