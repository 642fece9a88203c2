package org.woolyprovision.slurm.jobs;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.slurm.config.Gres;
import org.woolyprovision.slurm.config.GresCount;
import org.woolyprovision.slurm.config.Node;
import org.woolyprovision.slurm.config.SlurmConf;

/** What the cluster could give a job if it were empty and all its nodes were up. */
record Capacity(Set<String> gresTypes, Map<String, Section> partitions) {

    /**
     * A partition, with like nodes together, so that a job is tried once for each kind of node.
     *
     * @param memoryPerCpu the MiB that a job gets if it does not say; 0 if there is no such default
     */
    record Section(Map<Shape, Set<String>> nodes, long memoryPerCpu) {}

    /** As the files describe it. The running controller fills in what it has learnt from the nodes themselves. */
    static Capacity of(SlurmConf conf, Capacity live) {
        Map<String, Shape> running = new HashMap<>();
        live.partitions()
                .values()
                .forEach(section ->
                        section.nodes().forEach((shape, names) -> names.forEach(name -> running.put(name, shape))));
        Map<String, Shape> shapes = new HashMap<>();
        conf.nodes().forEach((name, node) -> {
            if (running.containsKey(name)
                    || !"FUTURE".equalsIgnoreCase(node.settings().get("state"))) {
                shapes.put(name, shape(node, Optional.ofNullable(running.get(name))));
            }
        });
        Map<String, Section> partitions = new HashMap<>();
        conf.partitions().forEach((name, partition) -> {
            Map<Shape, Set<String>> nodes = new HashMap<>();
            partition
                    .nodes()
                    .forEach(node -> Optional.ofNullable(shapes.get(node)).ifPresent(shape -> add(nodes, shape, node)));
            // Dynamic nodes are in no file, and stay as they are.
            Optional.ofNullable(live.partitions().get(name))
                    .ifPresent(section -> section.nodes()
                            .forEach((shape, names) -> names.stream()
                                    .filter(node -> !conf.nodes().containsKey(node))
                                    .forEach(node -> add(nodes, shape, node))));
            long memory = memoryPerCpu(partition::value)
                    .or(() -> memoryPerCpu(conf::value))
                    .orElse(0L);
            partitions.put(name, new Section(nodes, memory));
        });
        return new Capacity(Set.copyOf(conf.items("GresTypes")), partitions);
    }

    private static void add(Map<Shape, Set<String>> nodes, Shape shape, String node) {
        nodes.computeIfAbsent(shape, key -> new HashSet<>()).add(node);
    }

    private static Shape shape(Node node, Optional<Shape> live) {
        List<Gres> running = live.map(Shape::gres).orElse(List.of());
        return new Shape(
                number(node.settings().get("cpus"))
                        .or(() -> live.map(Shape::cpus))
                        .orElse((long) Integer.MAX_VALUE),
                number(node.settings().get("realmemory"))
                        .or(() -> live.map(Shape::memory))
                        .orElse(1L),
                Set.copyOf(node.features()),
                node.gres().stream()
                        .flatMap(gres -> typed(gres, running).stream())
                        .toList());
    }

    /** Where {@code slurm.conf} gives no type, the node reports one; a shard has that of its GPU. */
    private static List<Gres> typed(Gres gres, List<Gres> running) {
        List<Gres> same =
                running.stream().filter(each -> each.name().equals(gres.name())).toList();
        if (!gres.type().isEmpty() || same.isEmpty()) {
            return List.of(gres);
        }
        if (same.size() == 1) {
            return List.of(new Gres(gres.name(), same.get(0).type(), gres.consumed(), gres.count()));
        }
        return same.stream().mapToLong(Gres::count).sum() == gres.count() ? same : List.of(gres);
    }

    private static Optional<Long> memoryPerCpu(Function<String, Optional<String>> settings) {
        return settings.apply("DefMemPerCPU")
                .flatMap(Capacity::number)
                .or(() -> settings.apply("DefMemPerNode").map(perNode -> 0L));
    }

    static Optional<Long> number(@Nullable String text) {
        return Optional.ofNullable(text).flatMap(GresCount::find).map(GresCount::value);
    }
}
