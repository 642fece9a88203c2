package org.woolyprovision.engine.run;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.woolyprovision.engine.guard.GuardedRun;
import org.woolyprovision.engine.guard.Holds;
import org.woolyprovision.engine.host.Workers;
import org.woolyprovision.engine.inventory.Inventory;
import org.woolyprovision.engine.playbook.Playbook;
import org.woolyprovision.engine.report.HostResult;
import org.woolyprovision.engine.report.RunListener;
import org.woolyprovision.engine.report.TaskReport;
import org.woolyprovision.engine.rollback.Reversal;
import org.woolyprovision.engine.variables.Variables;

/** What lasts from one play to the next. Changed only by the coordinating thread. */
final class RunState implements Reversal.Audience, GuardedRun {
    private static final int HOSTS_NAMED = 3;

    final Playbook playbook;
    final RunOptions options;
    final Targets targets;
    final Workers workers;
    final RunListener listener;
    final Inspector inspector;
    final Variables variables;
    final TagFilter tags;
    final HandlerIndex handlers;
    final Debts debts;
    final Holds holds;
    final Followups followups = new Followups(this);
    final HiddenFiles hiddenFiles = new HiddenFiles();
    final UnmadeFiles localFiles = new UnmadeFiles();

    /** The hosts that a guard has left for a later run. */
    final Set<String> deferred = new HashSet<>();

    private final Inventory inventory;
    private final BooleanSupplier interrupted;
    private final Optional<Set<String>> limit;
    private final Set<String> chosen = new LinkedHashSet<>();
    private final Set<String> out = new HashSet<>();
    private final List<TaskReport> tasks = new ArrayList<>();
    private final Set<String> warnings = Collections.synchronizedSet(new LinkedHashSet<>());
    private Optional<String> stopped = Optional.empty();

    RunState(
            Playbook playbook,
            Inventory inventory,
            RunOptions options,
            Targets targets,
            Workers workers,
            RunListener listener,
            Inspector inspector,
            BooleanSupplier interrupted) {
        this.interrupted = interrupted;
        this.playbook = playbook;
        this.inventory = inventory;
        this.options = options;
        this.targets = targets;
        this.workers = workers;
        this.listener = listener;
        this.inspector = inspector;
        this.variables = new Variables(
                inventory,
                options.extraVariables(),
                magic(playbook, options),
                options.flagVariables(),
                new RunOnControl(this));
        this.tags = new TagFilter(options.tags(), options.skipTags());
        this.handlers = new HandlerIndex(playbook, variables, inventory.hosts().size());
        this.debts = new Debts(variables, targets, handlers);
        this.holds = new Holds(workers, this);
        this.limit = options.limitedHosts(inventory);
        warnings.addAll(tags.unused(playbook));
        playbook.plays().forEach(play -> warnings.addAll(play.warnings()));
    }

    static Map<String, Object> magic(Playbook playbook, RunOptions options) {
        Map<String, Object> magic = new HashMap<>();
        magic.put(
                "playbook_dir",
                String.valueOf(playbook.file().toAbsolutePath().normalize().getParent()));
        magic.put("ansible_check_mode", options.dryRun());
        magic.put(
                "ansible_version",
                Map.of("full", "2.19.0", "string", "2.19.0", "major", 2L, "minor", 19L, "revision", 0L));
        magic.put(RunOptions.VERBOSITY, 0L);
        magic.put(RunOptions.DIFF_MODE, false);
        magic.replaceAll((name, value) ->
                Objects.requireNonNullElse(options.flagVariables().get(name), value));
        magic.put("ansible_forks", (long) options.forks());
        magic.put(
                "ansible_run_tags",
                options.tags().isEmpty() ? List.of("all") : List.copyOf(new TreeSet<>(options.tags())));
        magic.put("ansible_skip_tags", List.copyOf(new TreeSet<>(options.skipTags())));
        options.limit().ifPresent(limit -> magic.put("ansible_limit", limit));
        return magic;
    }

    /** The hosts that a play's pattern names, within the limit, whether or not they have failed. */
    List<String> choose(String pattern) {
        List<String> named = inventory.match(pattern);
        if (named.isEmpty()) {
            warnings.add("no host of the inventory matches \"" + pattern + "\"");
        }
        List<String> hosts = named.stream()
                .filter(host -> limit.map(only -> only.contains(host)).orElse(true))
                .toList();
        chosen.addAll(hosts);
        return hosts;
    }

    /** Whether values may be unknown: in a dry run or a rehearsal. */
    boolean predicts() {
        return options.dryRun() || targets.isOffline();
    }

    /** Takes a host out of the rest of the run. */
    void drop(String host) {
        out.add(host);
    }

    void restore(String host) {
        out.remove(host);
    }

    boolean isOut(String host) {
        return out.contains(host);
    }

    @Override
    public void taskStarted(String name, List<String> hosts) {
        listener.taskStarted(name, hosts);
    }

    @Override
    public void hostFinished(String host) {
        listener.hostFinished(host);
    }

    @Override
    public void waiting(String progress) {
        listener.waiting(progress);
    }

    @Override
    public boolean isStopped() {
        return stopped().isPresent();
    }

    /** A put-back does not ask, and is finished like the step that failed. */
    boolean wasInterrupted() {
        return interrupted.getAsBoolean();
    }

    @Override
    public void taskFinished(TaskReport task) {
        task.results().forEach(result -> chosen.add(result.target()));
        tasks.add(task);
        listener.taskFinished(task);
    }

    /** May be called from a worker. */
    void warn(String warning) {
        warnings.add(warning);
    }

    /** Such as those of a host that {@code end_host} took past the flush. A failed host's need no word. */
    void warnOfUnreachedHandlers() {
        if (stopped.isEmpty()) {
            debts.unreached(hosts().stream().filter(host -> !isOut(host)).toList())
                    .forEach((handler, hosts) -> warn("the handler \"" + handler + "\" is not reached on " + some(hosts)
                            + ", and stays owed to the next run"));
        }
    }

    /** Names a few hosts, for a message. */
    static String some(Collection<String> hosts) {
        String first = String.join(", ", hosts.stream().limit(HOSTS_NAMED).toList());
        return hosts.size() > HOSTS_NAMED ? first + " and " + (hosts.size() - HOSTS_NAMED) + " more" : first;
    }

    /** A rehearsal goes on, to find the faults in the other plays too. */
    void stop(String why) {
        if (stopped.isEmpty() && !targets.isOffline()) {
            stopped = Optional.of(why);
        }
    }

    Optional<String> stopped() {
        return stopped.or(() -> wasInterrupted() ? Optional.of("the run was interrupted") : Optional.empty());
    }

    List<String> hosts() {
        return Stream.concat(inventory.hosts().stream().filter(chosen::contains), chosen.stream())
                .distinct()
                .toList();
    }

    /** The index that the task in hand will have in the report. */
    @Override
    public int nextTaskNumber() {
        return tasks.size();
    }

    Stream<HostResult> resultsSince(int taskNumber) {
        return tasks.subList(taskNumber, tasks.size()).stream().flatMap(task -> task.results().stream());
    }

    List<TaskReport> tasks() {
        return List.copyOf(tasks);
    }

    List<String> warnings() {
        return List.copyOf(warnings);
    }
}
