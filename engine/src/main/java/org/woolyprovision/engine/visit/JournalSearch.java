package org.woolyprovision.engine.visit;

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
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.expression.UndefinedException;
import org.woolyprovision.engine.host.HostSession;
import org.woolyprovision.engine.host.Journal;
import org.woolyprovision.engine.host.Workers;
import org.woolyprovision.engine.journal.RunFolders;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.engine.report.HostResult;
import org.woolyprovision.engine.rollback.HostResults;
import org.woolyprovision.engine.run.Logins;
import org.woolyprovision.engine.run.StepSettings;
import org.woolyprovision.engine.run.Targets;
import org.woolyprovision.engine.transport.UnreachableException;

/** Finds and reads the journals on hosts. */
final class JournalSearch {
    private final Logins logins;
    private final Targets targets;
    private final Workers workers;
    private final Set<String> users = new HashSet<>();
    private final Map<List<Object>, Journal> known = new ConcurrentHashMap<>();
    private final Map<String, HostResult> problems = new ConcurrentHashMap<>();
    private final Set<String> reached = ConcurrentHashMap.newKeySet();

    JournalSearch(Logins logins, Targets targets, Workers workers) {
        this.targets = targets;
        this.workers = workers;
        this.logins = logins;
    }

    /** From now on, also looks for these users' own journals. Returns whether any is new. */
    boolean alsoAs(List<String> more) {
        return users.addAll(more);
    }

    /** Reads each journal of these hosts that has not been read yet. Names of one machine share theirs. */
    Map<Journal, RunFolders> read(Collection<String> hosts, Function<Journal, RunFolders> reading) {
        requireOpenFiles(hosts);
        Map<Journal, RunFolders> all = new LinkedHashMap<>();
        workers.map(List.copyOf(hosts), host -> read(host, reading)).forEach(all::putAll);
        return all;
    }

    /** A session connects only at its first use, and tells before that what its connection will need. */
    private void requireOpenFiles(Collection<String> hosts) {
        for (String host : hosts) {
            try {
                Logins.Terms terms = logins.terms(host, logins.first(host));
                targets.session(host, terms.play(), terms.own(), terms.settings());
            } catch (UndefinedException | TaskFailure | UnreachableException e) {
                // Reading the host's journals meets the same fault, and deals with it.
            }
        }
        targets.requireOpenFiles();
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
            for (Logins.Way way : logins.to(host)) {
                try {
                    addSessions(host, way, named, guessed);
                } catch (UndefinedException e) {
                    // A loop's item, or something registered, chooses the user.
                }
            }
            if (named.isEmpty()) {
                addSessions(host, logins.plain(), named, guessed);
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

    /** The run may have been of another playbook, so the login's own journal and root's are worth a look too. */
    private void addSessions(String host, Logins.Way way, Set<HostSession> named, Set<HostSession> guessed) {
        Logins.Terms terms = logins.terms(host, way);
        Scope own = terms.own();
        StepSettings settings = terms.settings();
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
