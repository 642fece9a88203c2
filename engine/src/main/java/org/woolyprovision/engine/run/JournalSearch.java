package org.woolyprovision.engine.run;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.expression.UndefinedException;
import org.woolyprovision.engine.expression.UnknownValueException;
import org.woolyprovision.engine.host.HostSession;
import org.woolyprovision.engine.host.Journal;
import org.woolyprovision.engine.host.Workers;
import org.woolyprovision.engine.inventory.Inventory;
import org.woolyprovision.engine.journal.RunFolders;
import org.woolyprovision.engine.lookup.ControlMachine;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.engine.playbook.Keywords;
import org.woolyprovision.engine.playbook.Keywords.Setting;
import org.woolyprovision.engine.playbook.Play;
import org.woolyprovision.engine.playbook.Playbook;
import org.woolyprovision.engine.report.HostResult;
import org.woolyprovision.engine.rollback.HostResults;
import org.woolyprovision.engine.transport.UnreachableException;
import org.woolyprovision.engine.variables.Learned;
import org.woolyprovision.engine.variables.Position;
import org.woolyprovision.engine.variables.Variables;

/**
 * Finds and reads the journals on hosts. The playbook, if there is one, only says how to log in and as whom; nothing of
 * it runs.
 */
final class JournalSearch {
    private static final List<Setting> LOGIN = List.of(
            Setting.BECOME,
            Setting.BECOME_EXE,
            Setting.BECOME_FLAGS,
            Setting.BECOME_USER,
            Setting.CONNECTION,
            Setting.PORT,
            Setting.REMOTE_USER);

    private final Targets targets;
    private final Workers workers;
    private final Variables variables;
    private final List<Way> ways = new ArrayList<>();
    private final Way plain;
    private final boolean delegatesHere;
    private final Set<String> users = new HashSet<>();
    private final Map<List<Object>, Journal> known = new ConcurrentHashMap<>();
    private final Map<String, HostResult> problems = new ConcurrentHashMap<>();
    private final Set<String> reached = ConcurrentHashMap.newKeySet();

    /** @param hosts none where the steps are delegated, and so may reach any host */
    private record Way(Play play, Keywords keywords, Set<String> hosts) {}

    JournalSearch(Playbook playbook, Inventory inventory, RunOptions options, Targets targets, Workers workers) {
        this.targets = targets;
        this.workers = workers;
        this.variables = new Variables(
                inventory,
                options.extraVariables(),
                RunState.magic(playbook, options),
                options.flagVariables(),
                ControlMachine.OUTSIDE_A_RUN);
        Play none = Play.of(playbook.file().toAbsolutePath().resolveSibling(""), Map.of(), List.of());
        this.plain = new Way(none, Keywords.NONE, Set.of());
        this.delegatesHere = playbook.plays().stream()
                .flatMap(JournalSearch::keywordsOf)
                .anyMatch(keywords -> "localhost".equals(keywords.settings().get(Setting.DELEGATE_TO)));
        for (Play play : playbook.plays()) {
            Set<String> hosts = hostsOf(play, inventory);
            Set<Object> seen = new HashSet<>();
            keywordsOf(play).forEach(keywords -> {
                boolean delegated = keywords.settings().containsKey(Setting.DELEGATE_TO);
                if (seen.add(List.of(delegated, login(keywords)))) {
                    ways.add(new Way(play, keywords, delegated ? Set.of() : hosts));
                }
            });
        }
    }

    private static Stream<Keywords> keywordsOf(Play play) {
        return Steps.possible(play).map(Steps::keywords);
    }

    private static List<?> login(Keywords keywords) {
        return Stream.concat(
                        LOGIN.stream()
                                .map(setting ->
                                        Optional.ofNullable(keywords.settings().get(setting))),
                        keywords.variables().entrySet().stream()
                                .filter(variable -> variable.getKey().startsWith("ansible_")
                                        || variable.getKey().equals("provision_state_dir")))
                .toList();
    }

    private Set<String> hostsOf(Play play, Inventory inventory) {
        try {
            return Set.copyOf(inventory.match(PlayRun.pattern(play, variables.scope(play))));
        } catch (InputException | UnknownValueException e) {
            return Set.copyOf(inventory.hosts());
        }
    }

    boolean hasPlayFor(String host) {
        return ways.stream().anyMatch(way -> way.hosts().contains(host));
    }

    boolean delegatesToTheControlMachine() {
        return delegatesHere;
    }

    /** From now on, also looks for these users' own journals. Returns whether any is new. */
    boolean alsoAs(List<String> more) {
        return users.addAll(more);
    }

    /** Reads each journal of these hosts that has not been read yet. Names of one machine share theirs. */
    Map<Journal, RunFolders> read(Collection<String> hosts, Function<Journal, RunFolders> reading) {
        Map<Journal, RunFolders> all = new LinkedHashMap<>();
        workers.map(List.copyOf(hosts), host -> read(host, reading)).forEach(all::putAll);
        return all;
    }

    /** The hosts that could not be read, and why. */
    List<HostResult> problems() {
        return problems.values().stream()
                .sorted(Comparator.comparing(HostResult::host))
                .toList();
    }

    boolean hasReached(String host) {
        return reached.contains(host);
    }

    private Map<Journal, RunFolders> read(String host, Function<Journal, RunFolders> reading) {
        Map<Journal, RunFolders> found = new LinkedHashMap<>();
        Set<HostSession> named = new LinkedHashSet<>();
        Set<HostSession> guessed = new LinkedHashSet<>();
        try {
            for (Way way : waysTo(host)) {
                try {
                    addSessions(host, way, named, guessed);
                } catch (UndefinedException e) {
                    // A loop's item, or something registered, chooses the user.
                }
            }
            if (named.isEmpty()) {
                addSessions(host, plain, named, guessed);
            }
            named.forEach(session -> read(session, reading, found));
            for (HostSession session : guessed) {
                try {
                    read(session, reading, found);
                } catch (TaskFailure e) {
                    // Nothing says that a run was ever made as this user.
                }
            }
            reached.add(host);
            return found;
        } catch (TaskFailure | UnreachableException e) {
            problems.put(host, HostResults.ofFault(host, e));
            return Map.of();
        }
    }

    /** The host's variables as they are now, with the defaults of its first play. */
    Scope variablesOf(String host) {
        Way way = waysTo(host).stream().findFirst().orElse(plain);
        return variables.scope(host, new Position(way.play(), Map.of(), Keywords.NONE, Map.of(), new Learned()));
    }

    private List<Way> waysTo(String host) {
        boolean inAPlay = hasPlayFor(host);
        return ways.stream()
                .filter(way -> inAPlay
                        ? way.hosts().contains(host)
                        : way.keywords().settings().containsKey(Setting.DELEGATE_TO))
                .toList();
    }

    /** The run may have been of another playbook, so the login's own journal and root's are worth a look too. */
    private void addSessions(String host, Way way, Set<HostSession> named, Set<HostSession> guessed) {
        Position at = new Position(way.play(), Map.of(), way.keywords(), Map.of(), new Learned());
        Scope own = variables.connectionScope(host, at);
        Settings settings = new Settings(way.keywords(), variables.scope(host, at));
        targets.session(host, way.play(), own, settings).ifPresent(named::add);
        targets.session(host, way.play(), own, settings, Optional.empty()).ifPresent(guessed::add);
        users.forEach(user -> targets.session(host, way.play(), own, settings, Optional.of(user))
                .ifPresent(guessed::add));
        // This also hands the login its sudo password, which a rollback may need.
        targets.session(host, way.play(), own, settings, Optional.of("root"))
                .filter(root -> !targets.isLocal(own, settings))
                .ifPresent(guessed::add);
    }

    private void read(HostSession session, Function<Journal, RunFolders> reading, Map<Journal, RunFolders> found) {
        Journal journal = session.journal();
        List<Object> place = List.of(journal.machine(), journal.state());
        if (known.putIfAbsent(place, journal) == null) {
            try {
                found.put(journal, reading.apply(journal));
            } catch (RuntimeException e) {
                known.remove(place);
                throw e;
            }
        }
    }
}
