package org.woolyprovision.engine.visit;

import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.host.HostSession;
import org.woolyprovision.engine.host.Journal;
import org.woolyprovision.engine.host.RunInfo;
import org.woolyprovision.engine.host.Workers;
import org.woolyprovision.engine.inventory.Inventory;
import org.woolyprovision.engine.journal.RecordedRun;
import org.woolyprovision.engine.journal.RunFolders;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.engine.playbook.Playbook;
import org.woolyprovision.engine.run.Logins;
import org.woolyprovision.engine.run.RunOptions;
import org.woolyprovision.engine.run.Targets;
import org.woolyprovision.engine.transport.UnreachableException;

/**
 * A look at hosts outside any run. It takes no lock and writes nothing. The playbook, which may have no plays, only says
 * how to log in, and gives its roles' defaults.
 */
public final class Visit implements AutoCloseable {
    private static final int RUNS_SEARCHED = 20;

    private final Inventory inventory;
    private final Optional<Set<String>> limit;
    private final Logins logins;
    private final Targets targets;
    private final Workers workers;

    /** A host that the visit could not reach, or on which the question failed. */
    public record Miss(boolean unreachable, String reason) {}

    /** Each host is in one of the two, in the order in which it was asked for. */
    public record Answers<T>(Map<String, T> found, Map<String, Miss> missed) {}

    public Visit(Playbook playbook, Inventory inventory, RunOptions options) {
        Instant now = Instant.now();
        this.inventory = inventory;
        this.limit = options.limitedHosts(inventory);
        this.logins = new Logins(playbook, inventory, options);
        this.targets = Targets.online(
                new RunInfo(RunInfo.newId(now), now, "", inventory.hosts()), playbook, options.asDryRun(true), true);
        this.workers = new Workers(options.forks());
    }

    /** The inventory's hosts within the limit. Others can be asked too. */
    public List<String> hosts() {
        return inventory.hosts().stream()
                .filter(host -> limit.map(only -> only.contains(host)).orElse(true))
                .toList();
    }

    /** The host's variables, with the defaults of its first play. */
    public Scope variablesOf(String host) {
        return logins.variablesOf(host);
    }

    /** The latest run that changed the host, rollbacks aside. */
    public Optional<RecordedRun> lastApply(String host) {
        Journal journal = session(host).journal();
        // Nearly always the first read finds it.
        for (int count : List.of(1, RUNS_SEARCHED)) {
            RunFolders runs = RunFolders.newest(journal.view(), journal.state(), count);
            Optional<RecordedRun> last = runs.ids().stream()
                    .map(runs::run)
                    .filter(run ->
                            run.header().takesBack().isEmpty() && !run.steps().isEmpty())
                    .reduce((earlier, later) -> later);
            if (last.isPresent() || runs.ids().size() < count) {
                return last;
            }
        }
        return Optional.empty();
    }

    /** The handlers that a run has called for, and that have not run since. */
    public Set<String> owed(String host) {
        return session(host).owed();
    }

    /** Asks as many hosts at a time as there are forks. */
    public <T> Answers<T> ask(Collection<String> hosts, Function<HostView, T> question) {
        List<String> names = hosts.stream().distinct().toList();
        names.forEach(this::session);
        targets.requireOpenFiles();
        Map<String, T> found = new ConcurrentHashMap<>();
        Map<String, Miss> missed = new ConcurrentHashMap<>();
        workers.each(names, host -> {
            try {
                HostSession session = session(host);
                found.put(host, session.exclusively(() -> question.apply(session.view())));
            } catch (TaskFailure | UnreachableException e) {
                missed.put(
                        host,
                        new Miss(e instanceof UnreachableException, Objects.requireNonNullElse(e.getMessage(), "")));
            }
        });
        return new Answers<>(inOrder(names, found), inOrder(names, missed));
    }

    private HostSession session(String host) {
        Logins.Terms terms = logins.terms(host, logins.first(host));
        return targets.session(host, terms.play(), terms.own(), terms.settings())
                .orElseThrow();
    }

    private static <T> Map<String, T> inOrder(List<String> names, Map<String, T> values) {
        Map<String, T> ordered = new LinkedHashMap<>();
        names.forEach(name -> Optional.ofNullable(values.get(name)).ifPresent(value -> ordered.put(name, value)));
        return Collections.unmodifiableMap(ordered);
    }

    @Override
    public void close() {
        try (workers) {
            targets.close();
        }
    }
}
