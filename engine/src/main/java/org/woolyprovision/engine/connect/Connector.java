package org.woolyprovision.engine.connect;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.ssh.SshDialer;
import org.woolyprovision.engine.transport.Connection;
import org.woolyprovision.engine.transport.LocalConnection;
import org.woolyprovision.engine.transport.UnreachableException;

/** Opens the connections of one run. Safe for many threads. */
public final class Connector implements AutoCloseable {
    private static final List<String> TYPES = List.of("ssh", "smart", "local");

    private final Map<String, String> environment;
    private final List<Connection> opened = new ArrayList<>();
    private @Nullable SshDialer dialer;
    private boolean closed;

    public Connector() {
        this(System.getenv());
    }

    /** Takes {@code HOME} and {@code SSH_AUTH_SOCK} from the given environment. */
    public Connector(Map<String, String> environment) {
        this.environment = Map.copyOf(environment);
    }

    /**
     * Reads and checks a host's connection variables, and contacts nothing.
     *
     * @param variable the evaluated value of one of the host's variables, if it is set
     * @throws InputException with every setting that is wrong or not supported; it does not name the host
     */
    public Endpoint endpoint(String inventoryName, Function<String, Optional<Object>> variable) {
        HostVariables variables = new HostVariables(variable);
        String type = variables.find("ansible_connection").map(Setting::value).orElse("ssh");
        return switch (type.replaceFirst("^ansible\\.(builtin|legacy)\\.", "")) {
            case "local" -> new Endpoint.Local(Path.of(""));
            case "ssh", "smart" -> new Endpoint.Ssh(new SshSettings(variables, environment).target(inventoryName));
            default ->
                throw new InputException(Diagnostic.of("ansible_connection \"" + type + "\" is not supported")
                        .suggesting(type, TYPES, "use ssh or local"));
        };
    }

    /**
     * Makes a new connection, which lasts until it or this connector is closed.
     *
     * @throws UnreachableException if the host cannot be reached, trusted or logged in to
     */
    public Connection open(Endpoint endpoint) {
        Connection connection = endpoint instanceof Endpoint.Ssh ssh
                ? dialer().open(ssh.target())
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
        if (dialer == null) {
            dialer = new SshDialer();
        }
        return dialer;
    }

    /** Closes many at a time, since each waits for its host's shells to end. */
    @Override
    public void close() {
        List<Connection> closing;
        synchronized (this) {
            closed = true;
            closing = List.copyOf(opened);
            opened.clear();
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
        }
    }
}
