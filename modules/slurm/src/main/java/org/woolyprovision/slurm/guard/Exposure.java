package org.woolyprovision.slurm.guard;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.engine.module.Guard;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.slurm.cluster.LiveCluster;
import org.woolyprovision.slurm.cluster.LiveNode;
import org.woolyprovision.slurm.config.Gres;
import org.woolyprovision.slurm.host.SlurmHost;

/**
 * What a change would do to the jobs of one node.
 *
 * @param limits for each GRES, how much of it may be in use
 */
public record Exposure(String node, Map<String, Long> limits) {
    private static final int JOBS_NAMED = 5;
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm 'UTC'", Locale.ROOT).withZone(ZoneOffset.UTC);

    /** {@code harmed} may not be in use at all. A name that only one of the maps has counts as 0 in the other. */
    public static Exposure of(
            String node, Collection<String> harmed, Map<String, Long> before, Map<String, Long> after) {
        Map<String, Long> limits = new TreeMap<>();
        Stream.concat(before.keySet().stream(), after.keySet().stream()).forEach(name -> {
            long was = before.getOrDefault(name, 0L);
            long wanted = after.getOrDefault(name, 0L);
            if (Gres.ON_GPUS.contains(name) && wanted != was) {
                Gres.ON_GPUS.forEach(each -> limits.put(each, 0L));
            } else if (wanted < was) {
                limits.put(name, wanted);
            }
        });
        harmed.forEach(name -> limits.put(name, 0L));
        return new Exposure(node, limits);
    }

    /** By host. It takes up to three calls to the controller, and one where nothing is in the way. */
    public static Map<String, List<Guard.Obstacle>> obstacles(
            Map<String, Exposure> hosts, SlurmHost slurm, HostView view) {
        List<String> nodes = hosts.values().stream()
                .filter(each -> !each.limits.isEmpty())
                .map(Exposure::node)
                .toList();
        Map<String, LiveNode> live = nodes.isEmpty()
                ? Map.of()
                : view.read(LiveCluster.ofNodes(slurm, nodes)).nodes();
        Map<String, Map<String, Long>> excess = new HashMap<>();
        hosts.values().stream()
                .filter(each -> live.containsKey(each.node))
                .forEach(each -> excess.put(
                        each.node,
                        each.excess(Objects.requireNonNull(live.get(each.node)).gresUsed())));
        excess.values().removeIf(Map::isEmpty);
        List<String> completing = live.values().stream()
                .filter(node -> node.state().contains("COMPLETING"))
                .map(LiveNode::name)
                .toList();
        Map<String, List<RunningJob>> running =
                byNode(excess.isEmpty() ? List.of() : view.read(RunningJob.on(slurm, excess.keySet())));
        Map<String, List<RunningJob>> ending =
                byNode(completing.isEmpty() ? List.of() : view.read(RunningJob.endingOn(slurm, completing)));
        Map<String, List<Guard.Obstacle>> found = new LinkedHashMap<>();
        hosts.forEach((host, each) -> found.put(
                host,
                Stream.of(
                                each.obstacles(
                                        excess.getOrDefault(each.node, Map.of()),
                                        running.getOrDefault(each.node, List.of())),
                                each.stillEnding(ending.getOrDefault(each.node, List.of())))
                        .flatMap(List::stream)
                        .toList()));
        return found;
    }

    private static Map<String, List<RunningJob>> byNode(List<RunningJob> jobs) {
        Map<String, List<RunningJob>> byNode = new HashMap<>();
        jobs.forEach(job -> job.nodes()
                .forEach(node ->
                        byNode.computeIfAbsent(node, key -> new ArrayList<>()).add(job)));
        return byNode;
    }

    /** Slurm stops counting a job's GRES once it has sent SIGTERM, while the job has KillWait left to save its work. */
    List<Guard.Obstacle> stillEnding(List<RunningJob> jobs) {
        return limits.entrySet().stream()
                .filter(limit -> limit.getValue() == 0)
                .flatMap(limit -> jobs.stream()
                        .filter(job -> job.holds(limit.getKey()))
                        .map(job -> new Guard.Obstacle(
                                limit.getKey(),
                                "Job " + job.id() + " of " + job.user() + " is still ending.",
                                Optional.of(Instant.EPOCH))))
                .toList();
    }

    /** The use of each GRES that is over its limit. */
    Map<String, Long> excess(Map<String, Long> used) {
        Map<String, Long> over = new TreeMap<>(used);
        over.entrySet().removeIf(use -> use.getValue() <= limits.getOrDefault(use.getKey(), Long.MAX_VALUE));
        return over;
    }

    // The node's own count decides. The jobs only say who, and until when.
    List<Guard.Obstacle> obstacles(Map<String, Long> excess, List<RunningJob> jobs) {
        return excess.entrySet().stream()
                .map(use -> {
                    String name = use.getKey();
                    List<RunningJob> holders = jobs.stream()
                            .filter(job -> job.holds(name))
                            .sorted(Comparator.comparing(
                                            (RunningJob job) -> job.end().orElse(Instant.MAX))
                                    .reversed())
                            .toList();
                    long limit = limits.getOrDefault(name, 0L);
                    String amount = use.getValue() + " of " + name
                            + (limit > 0 ? ", and only " + limit + " would be left" : "");
                    return new Guard.Obstacle(
                            name,
                            "Jobs hold " + amount + named(holders),
                            holders.stream().findFirst().flatMap(RunningJob::end));
                })
                .toList();
    }

    private static String named(List<RunningJob> jobs) {
        return jobs.stream()
                        .limit(JOBS_NAMED)
                        .map(job -> "\n  job " + job.id() + " of " + job.user()
                                + job.end()
                                        .map(end -> ", until " + TIME.format(end) + " at the latest")
                                        .orElse(", with no time limit"))
                        .collect(Collectors.joining("", jobs.isEmpty() ? "." : ":", ""))
                + (jobs.size() > JOBS_NAMED ? "\n  and " + (jobs.size() - JOBS_NAMED) + " more that end sooner" : "");
    }
}
