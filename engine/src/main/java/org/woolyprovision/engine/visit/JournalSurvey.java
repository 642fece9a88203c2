package org.woolyprovision.engine.visit;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.host.Journal;
import org.woolyprovision.engine.host.RunInfo;
import org.woolyprovision.engine.host.Workers;
import org.woolyprovision.engine.inventory.Inventory;
import org.woolyprovision.engine.journal.RecordedStep;
import org.woolyprovision.engine.journal.RunFolders;
import org.woolyprovision.engine.journal.Step;
import org.woolyprovision.engine.module.ModuleRegistry;
import org.woolyprovision.engine.playbook.Playbook;
import org.woolyprovision.engine.report.HostResult;
import org.woolyprovision.engine.report.Status;
import org.woolyprovision.engine.report.TaskReport;
import org.woolyprovision.engine.rollback.HostResults;
import org.woolyprovision.engine.rollback.PastRun;
import org.woolyprovision.engine.run.Logins;
import org.woolyprovision.engine.run.RunOptions;
import org.woolyprovision.engine.run.Targets;

/** One visit to the journals of an inventory, and what it has found. */
final class JournalSurvey implements AutoCloseable {
    private static final String LOCALHOST = "localhost";

    final Workers workers;
    final Targets targets;
    final ModuleRegistry modules;
    private final Inventory inventory;
    private final Optional<Set<String>> limit;
    private final Set<String> known = new HashSet<>(Set.of(LOCALHOST));
    private final Logins logins;
    private final JournalSearch search;
    private final Set<String> asked = new LinkedHashSet<>();
    private final Map<Journal, RunFolders> folders = new LinkedHashMap<>();

    JournalSurvey(Playbook playbook, Inventory inventory, RunOptions options, RunInfo run) {
        this.inventory = inventory;
        this.modules = playbook.modules();
        known.addAll(inventory.hosts());
        this.limit = options.limitedHosts(inventory);
        this.targets = Targets.online(run, playbook, options, true);
        this.workers = new Workers(options.forks());
        this.logins = new Logins(playbook, inventory, options);
        this.search = new JournalSearch(logins, targets, workers);
    }

    private List<String> hosts() {
        Stream<String> local = worksOnTheControlMachine() || logins.delegatesToTheControlMachine()
                ? Stream.of(LOCALHOST)
                : Stream.empty();
        return Stream.concat(inventory.hosts().stream(), local)
                .distinct()
                .filter(this::isChosen)
                .toList();
    }

    private boolean worksOnTheControlMachine() {
        return inventory.hosts().isEmpty()
                || logins.hasPlayFor(LOCALHOST)
                || limit.filter(only -> only.contains(LOCALHOST)).isPresent();
    }

    /** The control machine's journal also has the runs of other sites. */
    private boolean isOfThisSite(PastRun run) {
        return worksOnTheControlMachine()
                || run.header()
                        .map(header -> !Collections.disjoint(inventory.hosts(), Set.copyOf(header.hosts())))
                        .orElse(true)
                || run.parts().keySet().stream()
                        .anyMatch(journal -> !journal.host().equals(LOCALHOST));
    }

    boolean isChosen(String host) {
        return limit.map(only -> only.contains(host)).orElse(true);
    }

    boolean isKnown(String host) {
        return known.contains(host);
    }

    boolean hasReached(String host) {
        return search.hasReached(host);
    }

    Scope variablesOf(String host) {
        return logins.variablesOf(host);
    }

    List<String> asked() {
        return List.copyOf(asked);
    }

    List<PastRun> newest(int count) {
        return read(hosts(), journal -> RunFolders.newest(journal.view(), journal.state(), count)).stream()
                .filter(this::isOfThisSite)
                .toList();
    }

    /** Asks those of {@code hosts} that have not been asked yet. */
    Optional<PastRun> find(String id, Collection<String> hosts) {
        return read(hosts, journal -> RunFolders.of(journal.view(), journal.state(), List.of(id))).stream()
                .filter(run -> run.id().equals(id))
                .findFirst();
    }

    /** The run on all chosen hosts, and on those that it delegated to. */
    Optional<PastRun> find(String id) {
        if (!id.matches("[A-Za-z0-9][A-Za-z0-9_.-]{0,99}")) {
            throw new InputException(
                    "\"" + id + "\" is not the id of a run",
                    "history lists the ids; a playbook is named with --playbook");
        }
        List<String> more = new ArrayList<>();
        find(id, hosts()).flatMap(PastRun::header).ifPresent(header -> {
            more.addAll(header.detours().delegates());
            header.hosts().stream().filter(this::isChosen).forEach(more::add);
        });
        return find(id, more);
    }

    private List<PastRun> read(Collection<String> hosts, Function<Journal, RunFolders> reading) {
        folders.putAll(search.read(
                hosts.stream().filter(this::isKnown).filter(asked::add).toList(), reading));
        List<PastRun> runs = PastRun.of(folders);
        if (search.alsoAs(runs.stream()
                .flatMap(run -> run.header().stream())
                .flatMap(header -> header.detours().becomeUsers().stream())
                .toList())) {
            folders.putAll(search.read(asked.stream().filter(this::hasReached).toList(), reading));
            return PastRun.of(folders);
        }
        return runs;
    }

    /** The hosts that could not be read, and the damage in these runs. */
    List<HostResult> problems(List<PastRun> runs) {
        return Stream.concat(
                        search.problems().stream(),
                        runs.stream()
                                .flatMap(run -> run.damage().entrySet().stream())
                                .map(damage -> HostResults.of(damage.getKey(), Status.FAILED, damage.getValue())))
                .toList();
    }

    static TaskReport asTask(List<HostResult> problems) {
        return new TaskReport("", "Read the journals", "history", new SourceRange("", 1, 1, 0, ""), false, problems);
    }

    /** The chosen hosts that took part in the run, and no longer have it. */
    List<String> pruned(String id) {
        return folders.entrySet().stream()
                .filter(own -> own.getValue().hasPruned(id))
                .map(own -> own.getKey().host())
                .filter(this::isChosen)
                .toList();
    }

    InputException notFound(String id) {
        if (!pruned(id).isEmpty()) {
            return new InputException(
                    "the run " + id + " has been pruned",
                    "the first version of each file is under originals/ in the hosts' state folders");
        }
        return new InputException(
                "no host's journal has a run " + id + " that changed anything",
                "history lists the runs that are kept; check the inventory, any --limit, and --become");
    }

    @Override
    public void close() {
        try (workers) {
            targets.close();
        }
    }

    /** The hosts on which the chosen ones had a handler run: one for all of them, or one for each. */
    Set<String> delegates(PastRun run, boolean once) {
        return run.parts().values().stream()
                .flatMap(part -> part.lasting().stream())
                .filter(step -> step.undoneBy().isEmpty())
                .map(RecordedStep::entry)
                .filter(entry -> isChosen(entry.host()) && entry.origin().once() == once)
                .flatMap(entry ->
                        entry.step() instanceof Step.Followup followup ? Stream.of(followup.target()) : Stream.empty())
                .collect(Collectors.toCollection(TreeSet::new));
    }
}
