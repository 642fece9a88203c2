package org.woolyprovision.wooly.pool;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.woolyprovision.slurm.cluster.Cluster;
import org.woolyprovision.slurm.config.GresCount;

/** Settings under which two jobs that fit a node's GPUs still run one after the other. */
record SharingWarnings(Cluster cluster, PartitionPlan plan) {

    List<String> all() {
        Map<String, Set<String>> used = plan.used(plan.members().keySet());
        if (!used.isEmpty() && cluster.selectType().equalsIgnoreCase("select/linear")) {
            return List.of(
                    "SelectType is select/linear, which gives each job a whole node, so no two jobs will share a GPU. Change it to select/cons_tres.");
        }
        Set<String> sharing = plan.used(List.of("wooly_nodes", "shard_nodes")).keySet();
        List<String> warnings = new ArrayList<>();
        used.forEach((name, nodes) -> {
            if (plan.value(name, "OverSubscribe").orElse("").equalsIgnoreCase("EXCLUSIVE")
                    && !plan.wishes().removeExclusive()) {
                warnings.add("partition " + name
                        + " has OverSubscribe=EXCLUSIVE, so no two of its jobs will share a node.\n"
                        + "Set wooly_remove_exclusive to true to take that off its line.");
            } else if (plan.wishes().defaultMemPerCpu().isPresent()) {
                plan.value(name, "DefMemPerNode")
                        .ifPresent(size -> warnings.add("partition " + name + " has DefMemPerNode=" + size
                                + ", so it gets no DefMemPerCPU: Slurm takes only one of them.\n"
                                + "Take that off its line for wooly_default_mem_per_cpu to count there."));
            } else if (schedulesMemory() && !hasDefaultMemory(name, !sharing.contains(name))) {
                warnings.add("in partition " + name
                        + " a job without --mem gets its node's whole RAM, so such jobs run one at a time even where the GPUs have room.\n"
                        + "Set wooly_default_mem_per_cpu to give the partition a DefMemPerCPU; "
                        + fairShare(nodes) + " MiB fits all its nodes.");
            }
        });
        return warnings;
    }

    /** With no parameters, cons_tres schedules cores and memory. */
    private boolean schedulesMemory() {
        return cluster.selectParameters().isEmpty()
                || cluster.selectParameters().stream()
                        .anyMatch(
                                parameter -> parameter.toLowerCase(Locale.ROOT).endsWith("_memory"));
    }

    /** {@code DefMemPerGPU} counts for whole GPUs only. To Slurm, 0 and UNLIMITED mean the whole node. */
    private boolean hasDefaultMemory(String partition, boolean wholeGpusOnly) {
        Optional<String> perGpu =
                plan.value(partition, "DefMemPerGPU").or(() -> plan.conf().value("DefMemPerGPU"));
        Optional<String> general = plan.value(partition, "DefMemPerNode")
                .or(() -> plan.value(partition, "DefMemPerCPU"))
                .or(() -> plan.conf().value("DefMemPerNode"))
                .or(() -> plan.conf().value("DefMemPerCPU"));
        return Stream.concat(perGpu.filter(size -> wholeGpusOnly).stream(), general.stream())
                .flatMap(size -> GresCount.find(size).stream())
                .anyMatch(size -> size.value() > 0);
    }

    private long fairShare(Set<String> nodes) {
        return nodes.stream()
                .flatMap(name -> Stream.ofNullable(cluster.nodes().get(name)))
                .mapToLong(node -> Math.max(1, node.realMemory() / Math.max(1, node.cpus())))
                .min()
                .orElse(1);
    }
}
