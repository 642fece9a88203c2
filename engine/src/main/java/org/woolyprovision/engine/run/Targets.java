package org.woolyprovision.engine.run;

import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.woolyprovision.engine.connect.BecomeSettings;
import org.woolyprovision.engine.connect.Connector;
import org.woolyprovision.engine.connect.Endpoint;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.expression.Values;
import org.woolyprovision.engine.host.HostSession;
import org.woolyprovision.engine.host.Hosts;
import org.woolyprovision.engine.host.Journal;
import org.woolyprovision.engine.host.RunInfo;
import org.woolyprovision.engine.journal.Retention;
import org.woolyprovision.engine.playbook.Keywords.Setting;
import org.woolyprovision.engine.playbook.Play;
import org.woolyprovision.engine.playbook.Playbook;
import org.woolyprovision.engine.transport.Become;

/** Finds the session in which a task works: which host, reached how, as which user. */
final class Targets implements AutoCloseable {
    static final String CONTROL = "localhost";
    private static final Map<String, Setting> KEYWORD_FOR = Map.of(
            "ansible_user",
            Setting.REMOTE_USER,
            "ansible_connection",
            Setting.CONNECTION,
            "ansible_port",
            Setting.PORT,
            "ansible_become_exe",
            Setting.BECOME_EXE,
            "ansible_become_flags",
            Setting.BECOME_FLAGS,
            "ansible_become_method",
            Setting.BECOME_METHOD,
            "ansible_become",
            Setting.BECOME,
            "ansible_become_user",
            Setting.BECOME_USER);

    private final Connector connector;
    private final Set<String> becomeUsers = ConcurrentHashMap.newKeySet();
    private final Optional<Hosts> hosts;
    private final RunOptions options;
    private final Path playbookFolder;

    private Targets(Optional<Hosts> hosts, Playbook playbook, RunOptions options) {
        this.playbookFolder = onDisk(playbook.file().resolveSibling(""), Path.of(""));
        this.hosts = hosts;
        this.options = options;
        this.connector = new Connector(options.prompts());
    }

    static Targets online(RunInfo run, Playbook playbook, RunOptions options, boolean readAhead) {
        return new Targets(Optional.of(new Hosts(run, options.dryRun(), readAhead)), playbook, options);
    }

    /** For a rehearsal: checks the connection settings, and has no sessions. */
    static Targets offline(Playbook playbook, RunOptions options) {
        return new Targets(Optional.empty(), playbook, options);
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
    Optional<HostSession> session(String target, Play play, Scope own, Settings settings) {
        return session(target, play, name -> lookUp(name, own, settings));
    }

    /** The same way to the host, but through sudo as this user, or else without sudo. */
    Optional<HostSession> session(String target, Play play, Scope own, Settings settings, Optional<String> user) {
        Map<String, Object> instead =
                Map.of("ansible_become", user.isPresent(), "ansible_sudo_user", user.orElse("root"));
        return session(
                target, play, name -> Optional.ofNullable(instead.get(name)).or(() -> lookUp(name, own, settings)));
    }

    /** The control machine, as the user who runs this program. {@code own} holds the variables of {@link #CONTROL}. */
    HostSession control(Play play, Scope own, Settings settings) {
        Map<String, Object> instead = Map.of("ansible_become", false, "ansible_connection", "local");
        return session(
                        CONTROL,
                        play,
                        name -> Optional.ofNullable(instead.get(name)).or(() -> lookUp(name, own, settings)))
                .orElseThrow();
    }

    Path folderOf(Play play) {
        return onDisk(play.folder(), playbookFolder);
    }

    private Optional<HostSession> session(String target, Play play, Function<String, Optional<Object>> variable) {
        Endpoint asSet = connector.endpoint(target, variable);
        Endpoint endpoint = asSet instanceof Endpoint.Local ? new Endpoint.Local(folderOf(play)) : asSet;
        Optional<Become> become = become(variable);
        become.ifPresent(other -> becomeUsers.add(other.user()));
        Optional<String> stateDirectory = variable.apply("provision_state_dir").map(Values::text);
        Retention retention = new Retention(
                count("provision_keep_runs", variable, Retention.USUAL.runs()),
                count("provision_keep_mib", variable, Retention.USUAL.mebibytes()));
        Optional<HostSession> session =
                hosts.map(all -> all.session(target, endpoint, () -> connector.open(endpoint), become, stateDirectory));
        session.ifPresent(its -> its.retain(retention));
        return session;
    }

    private static long count(String name, Function<String, Optional<Object>> variable, long usual) {
        Optional<String> text = variable.apply(name).map(Values::text);
        if (text.isPresent() && !text.get().matches("[1-9][0-9]{0,11}")) {
            throw new InputException(name + " cannot be \"" + text.get() + "\"", "give a whole number from 1 up");
        }
        return text.map(Long::parseLong).orElse(usual);
    }

    /** Those other than root that any session has been for. */
    List<String> becomeUsers() {
        return becomeUsers.stream()
                .filter(user -> !user.equals("root"))
                .sorted()
                .toList();
    }

    List<Journal> written() {
        return hosts.map(Hosts::written).orElse(List.of());
    }

    void reconnect(String host) {
        hosts.ifPresent(all -> all.reconnect(host));
    }

    void noteInterruption() {
        hosts.ifPresent(Hosts::noteInterruption);
    }

    String runId() {
        return hosts.orElseThrow().runId();
    }

    int mostRoundTrips() {
        return hosts.map(Hosts::mostRoundTrips).orElse(0);
    }

    /** A bundled playbook is in a jar, where no shell can start. */
    private static Path onDisk(Path folder, Path otherwise) {
        return (folder.getFileSystem().equals(FileSystems.getDefault()) ? folder : otherwise)
                .toAbsolutePath()
                .normalize();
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
        return Optional.of(BecomeSettings.read(variable));
    }

    @Override
    public void close() {
        try (connector) {
            hosts.ifPresent(Hosts::close);
        }
    }
}
