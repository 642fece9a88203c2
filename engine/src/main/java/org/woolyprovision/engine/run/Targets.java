package org.woolyprovision.engine.run;

import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.woolyprovision.engine.connect.Connector;
import org.woolyprovision.engine.connect.Endpoint;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.expression.Values;
import org.woolyprovision.engine.host.HostSession;
import org.woolyprovision.engine.host.Hosts;
import org.woolyprovision.engine.host.Journal;
import org.woolyprovision.engine.host.RunInfo;
import org.woolyprovision.engine.playbook.Keywords.Setting;
import org.woolyprovision.engine.playbook.Play;
import org.woolyprovision.engine.playbook.Playbook;

/** Finds the session in which a task works: which host, reached how, as which user. */
public final class Targets implements AutoCloseable {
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
    private final Map<String, HostAccess> latest = new ConcurrentHashMap<>();
    private final Optional<Hosts> hosts;
    private final RunOptions options;
    private final Path playbookFolder;

    private Targets(Optional<Hosts> hosts, Playbook playbook, RunOptions options) {
        this.playbookFolder = onDisk(playbook.file().resolveSibling(""), Path.of(""));
        this.hosts = hosts;
        this.options = options;
        this.connector = new Connector(options.prompts());
    }

    public static Targets online(RunInfo run, Playbook playbook, RunOptions options, boolean readAhead) {
        return new Targets(Optional.of(new Hosts(run, options.dryRun(), readAhead)), playbook, options);
    }

    /** For a rehearsal: checks the connection settings, and has no sessions. */
    static Targets offline(Playbook playbook, RunOptions options) {
        return new Targets(Optional.empty(), playbook, options);
    }

    boolean isOffline() {
        return hosts.isEmpty();
    }

    public boolean isLocal(Scope own, StepSettings settings) {
        return lookUp("ansible_connection", own, settings)
                .map(Values::text)
                .filter(kind -> kind.endsWith("local"))
                .isPresent();
    }

    /** Contacts nothing yet. {@code own} holds the variables of {@code target}, which a delegated task's do not. */
    public Optional<HostSession> session(String target, Play play, Scope own, StepSettings settings) {
        return session(target, play, name -> lookUp(name, own, settings));
    }

    /** The same way to the host, but through sudo as this user, or else without sudo. */
    public Optional<HostSession> session(
            String target, Play play, Scope own, StepSettings settings, Optional<String> user) {
        Map<String, Object> instead =
                Map.of("ansible_become", user.isPresent(), "ansible_sudo_user", user.orElse("root"));
        return session(
                target, play, name -> Optional.ofNullable(instead.get(name)).or(() -> lookUp(name, own, settings)));
    }

    /** The control machine, as the user who runs this program. {@code own} holds the variables of {@link #CONTROL}. */
    HostSession control(Play play, Scope own, StepSettings settings) {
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
        HostAccess known = latest.get(target);
        HostAccess access =
                known != null && known.followsFrom(variable) ? known : HostAccess.of(target, connector, variable);
        latest.put(target, access);
        access.become().ifPresent(other -> becomeUsers.add(other.user()));
        return hosts.map(all -> {
            Endpoint endpoint = access.endpoint() instanceof Endpoint.Local
                    ? new Endpoint.Local(folderOf(play))
                    : access.endpoint();
            HostSession session = all.session(
                    target, endpoint, () -> connector.open(endpoint), access.become(), access.stateDirectory());
            session.retain(access.retention());
            return session;
        });
    }

    /** @throws InputException unless all hosts that a session has been asked for can be connected at once */
    public void requireOpenFiles() {
        int files = latest.values().stream()
                .mapToInt(access -> connector.openFilesFor(access.endpoint()))
                .sum();
        OpenFiles.require(files, latest.size(), options.forks());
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

    public void noteInterruption() {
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

    private Optional<Object> lookUp(String name, Scope own, StepSettings settings) {
        Object value = own.has(name) ? own.get(name) : null;
        if (value != null && !Values.OMIT.equals(value)) {
            return Optional.of(value);
        }
        Setting keyword = KEYWORD_FOR.get(name);
        Optional<Object> written = keyword == null ? Optional.empty() : settings.value(keyword);
        return written.isPresent()
                ? written
                : Optional.ofNullable(options.flagVariables().get(name));
    }

    @Override
    public void close() {
        try (connector) {
            hosts.ifPresent(Hosts::close);
        }
    }
}
