package org.woolyprovision.engine.run;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.woolyprovision.engine.connect.Connector;
import org.woolyprovision.engine.connect.Endpoint;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.expression.Values;
import org.woolyprovision.engine.host.HostSession;
import org.woolyprovision.engine.host.Hosts;
import org.woolyprovision.engine.host.RunInfo;
import org.woolyprovision.engine.playbook.Keywords.Setting;
import org.woolyprovision.engine.transport.Become;

/** Finds the session in which a task works: which host, reached how, as which user. */
final class Targets implements AutoCloseable {
    private static final Map<String, Setting> KEYWORD_FOR = Map.of(
            "ansible_user", Setting.REMOTE_USER,
            "ansible_connection", Setting.CONNECTION,
            "ansible_become", Setting.BECOME,
            "ansible_become_user", Setting.BECOME_USER);

    private final Connector connector = new Connector();
    private final Optional<Hosts> hosts;
    private final RunOptions options;
    private final Map<String, CopyOnWriteArrayList<Endpoint>> endpoints = new ConcurrentHashMap<>();
    private final Map<String, HostSession> oneSessionOf = new ConcurrentHashMap<>();

    private Targets(Optional<Hosts> hosts, RunOptions options) {
        this.hosts = hosts;
        this.options = options;
    }

    static Targets online(RunInfo run, RunOptions options, boolean readAhead) {
        return new Targets(Optional.of(new Hosts(run, options.dryRun(), readAhead)), options);
    }

    /** For a rehearsal: checks the connection settings, and has no sessions. */
    static Targets offline(RunOptions options) {
        return new Targets(Optional.empty(), options);
    }

    boolean isOffline() {
        return hosts.isEmpty();
    }

    boolean isLocal(Scope own, Settings settings) {
        return lookUp("ansible_connection", own, settings)
                .map(Values::text)
                .filter(kind -> kind.endsWith("local"))
                .isPresent();
    }

    /** Contacts nothing yet. {@code own} holds the variables of {@code target}, which a delegated task's do not. */
    Optional<HostSession> session(String target, Scope own, Settings settings) {
        Function<String, Optional<Object>> variable = name -> lookUp(name, own, settings);
        Endpoint endpoint = connector.endpoint(target, variable);
        Optional<Become> become = become(variable);
        Optional<String> stateDirectory = variable.apply("provision_state_dir").map(Values::text);
        return hosts.map(all -> {
            String name = sessionName(target, endpoint);
            HostSession session = all.session(name, () -> connector.open(endpoint), become, stateDirectory);
            oneSessionOf.putIfAbsent(name, session);
            return session;
        });
    }

    /** How often the busiest connection has been waited for. */
    int mostRoundTrips() {
        return oneSessionOf.values().stream()
                .mapToInt(HostSession::roundTrips)
                .max()
                .orElse(0);
    }

    private Optional<Object> lookUp(String name, Scope own, Settings settings) {
        return Optional.ofNullable(own.has(name) ? own.get(name) : null)
                .filter(value -> !Values.OMIT.equals(value))
                .or(() -> Optional.ofNullable(KEYWORD_FOR.get(name)).flatMap(settings::value))
                .or(() -> Optional.ofNullable(options.flagVariables().get(name)));
    }

    private static Optional<Become> become(Function<String, Optional<Object>> variable) {
        if (!variable.apply("ansible_become")
                .map(value -> Settings.truth("become", value))
                .orElse(false)) {
            return Optional.empty();
        }
        String method =
                variable.apply("ansible_become_method").map(Values::text).orElse("sudo");
        if (!method.equals("sudo") && !method.equals("ansible.builtin.sudo")) {
            throw new InputException(
                    "ansible_become_method \"" + method + "\" is not supported", "use sudo, or log in as root");
        }
        return Optional.of(new Become(
                variable.apply("ansible_become_user").map(Values::text).orElse("root"),
                variable.apply("ansible_become_pass")
                        .or(() -> variable.apply("ansible_become_password"))
                        .map(Values::text)));
    }

    // A task with its own `connection` or `remote_user` must not borrow the connection that the host's other tasks use.
    private String sessionName(String target, Endpoint endpoint) {
        CopyOnWriteArrayList<Endpoint> used = endpoints.computeIfAbsent(target, name -> new CopyOnWriteArrayList<>());
        used.addIfAbsent(endpoint);
        int index = used.indexOf(endpoint);
        return index == 0 ? target : target + " (connection " + (index + 1) + ")";
    }

    @Override
    public void close() {
        try (connector) {
            hosts.ifPresent(Hosts::close);
        }
    }
}
