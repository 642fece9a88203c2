package org.woolyprovision.engine.connect;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.ssh.Route;
import org.woolyprovision.engine.ssh.SshDialer;
import org.woolyprovision.engine.ssh.SshTarget;
import org.woolyprovision.engine.transport.Connection;
import org.woolyprovision.engine.transport.LocalConnection;
import org.woolyprovision.engine.transport.Prompts;
import org.woolyprovision.engine.transport.UnreachableException;

/** Opens the connections of one run. Safe for many threads. */
public final class Connector implements AutoCloseable {
    private static final List<String> TYPES = List.of("ssh", "smart", "local");

    private static final int PIPES = 3;

    private final Resolution.Sources sources;
    private final Probes probes;
    private final Prompts prompts;
    private final Map<SshCommand, Integer> openFiles = new ConcurrentHashMap<>();
    private final List<Connection> opened = new ArrayList<>();
    private @Nullable SshDialer dialer;
    private boolean closed;

    public Connector(Prompts prompts) {
        this(System.getenv(), Path.of("/etc/ssh/ssh_config"), prompts);
    }

    /** Takes {@code HOME}, {@code SHELL} and {@code SSH_AUTH_SOCK} from the given environment. */
    public Connector(Map<String, String> environment, Path systemConfig, Prompts prompts) {
        this.sources = new Resolution.Sources(Map.copyOf(environment), systemConfig, new ConfigFiles());
        this.probes = new Probes.Real(sources.environment());
        this.prompts = prompts;
    }

    /**
     * Reads and checks a host's connection variables and ssh_config, and contacts nothing.
     *
     * @param variable the evaluated value of one of the host's variables, if it is set
     * @throws InputException with every setting that is wrong or not supported; it does not name the host
     */
    public Endpoint endpoint(String inventoryName, Function<String, Optional<Object>> variable) {
        HostVariables variables = new HostVariables(variable);
        String type = variables.find("ansible_connection").map(Setting::value).orElse("ssh");
        return switch (type.replaceFirst("^ansible\\.(builtin|legacy)\\.", "")) {
            case "local" -> new Endpoint.Local(Path.of(""));
            case "ssh", "smart" -> new Endpoint.Ssh(check(new SshArguments(variables).command(inventoryName)));
            default ->
                throw new InputException(Diagnostic.of("ansible_connection \"" + type + "\" is not supported")
                        .suggesting(type, TYPES, "use ssh or local"));
        };
    }

    private SshCommand check(SshCommand command) {
        if (!openFiles.containsKey(command)) {
            Probes.Withheld withheld = new Probes.Withheld();
            try {
                Route route = SshSettings.target(command, sources, withheld).route();
                openFiles.put(command, route instanceof Route.Command ? PIPES : route instanceof Route.Jump ? 0 : 1);
            } catch (InputException e) {
                // Other answers may lead to other options.
                if (!withheld.wereWanted()) {
                    throw e;
                }
                openFiles.put(command, PIPES);
            }
        }
        return command;
    }

    /** How many files this process has open for a connection. */
    public int openFilesFor(Endpoint endpoint) {
        return endpoint instanceof Endpoint.Ssh ssh ? openFiles.getOrDefault(ssh.command(), 1) : PIPES;
    }

    SshTarget target(Endpoint.Ssh endpoint) {
        try {
            return SshSettings.target(endpoint.command(), sources, probes);
        } catch (InputException e) {
            throw new UnreachableException("" + e.getMessage(), e);
        }
    }

    /**
     * Makes a new connection, which lasts until it or this connector is closed.
     *
     * @throws UnreachableException if the host cannot be reached, trusted or logged in to
     */
    public Connection open(Endpoint endpoint) {
        Connection connection = endpoint instanceof Endpoint.Ssh ssh
                ? dialer().open(target(ssh))
                : new LocalConnection(((Endpoint.Local) endpoint).folder());
        synchronized (this) {
            if (!closed) {
                opened.add(connection);
                return connection;
            }
        }
        connection.close();
        throw new UnreachableException("the run ended before the connection to " + endpoint + " was ready");
    }

    /** Made on first use, so that a run without SSH does not load sshj. */
    private synchronized SshDialer dialer() {
        if (closed) {
            throw new UnreachableException("the run has ended, so no more hosts are contacted");
        }
        if (dialer == null) {
            dialer = new SshDialer(sources.environment(), prompts);
        }
        return dialer;
    }

    /** Closes many at a time, since each waits for its host's shells to end. */
    @Override
    public void close() {
        List<Connection> closing;
        Optional<SshDialer> used;
        synchronized (this) {
            closed = true;
            closing = List.copyOf(opened);
            opened.clear();
            used = Optional.ofNullable(dialer);
        }
        ExecutorService workers = Executors.newFixedThreadPool(32);
        try {
            workers.invokeAll(closing.stream()
                    .map(connection -> Executors.callable((Runnable) connection::close))
                    .toList());
        } catch (InterruptedException e) {
            closing.forEach(Connection::close);
            Thread.currentThread().interrupt();
        } finally {
            workers.shutdown();
            used.ifPresent(SshDialer::close);
        }
    }
}
