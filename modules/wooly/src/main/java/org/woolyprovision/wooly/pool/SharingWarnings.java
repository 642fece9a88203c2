package org.woolyprovision.wooly.pool;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.woolyprovision.slurm.cluster.Cluster;
import org.woolyprovision.slurm.cluster.ClusterPartition;

/** Settings under which two jobs that fit the pool still run one after the other. */
final class SharingWarnings {
    private SharingWarnings() {}

    static List<String> of(Cluster cluster, List<ClusterPartition> partitions, boolean memoryDefaultIsComing) {
        if (cluster.selectType().equalsIgnoreCase("select/linear")) {
            return List.of(
                    "SelectType is select/linear, which gives each job a whole node, so no two jobs will share a GPU. Change it to select/cons_tres.");
        }
        // With no parameters, cons_tres schedules cores and memory.
        boolean schedulesMemory = cluster.selectParameters().isEmpty()
                || cluster.selectParameters().stream()
                        .anyMatch(
                                parameter -> parameter.toLowerCase(Locale.ROOT).endsWith("_memory"));
        List<String> warnings = new ArrayList<>();
        for (ClusterPartition partition : partitions) {
            if (partition.oversubscribe().equals("EXCLUSIVE")) {
                warnings.add(
                        "partition " + partition.name()
                                + " has OverSubscribe=EXCLUSIVE, so no two of its jobs will share a node. Take that off its line.");
            } else if (schedulesMemory && !partition.hasDefaultMemory() && !memoryDefaultIsComing) {
                warnings.add("in partition " + partition.name()
                        + " a job without --mem gets its node's whole RAM, so such jobs run one at a time even where the pool has room.\n"
                        + "Set wooly_default_mem_per_cpu to give the partition a DefMemPerCPU; "
                        + fairShare(cluster, partition) + " MiB fits all its nodes.");
            }
        }
        return warnings;
    }

    private static long fairShare(Cluster cluster, ClusterPartition partition) {
        return partition.nodes().stream()
                .flatMap(name -> Stream.ofNullable(cluster.nodes().get(name)))
                .mapToLong(node -> Math.max(1, node.realMemory() / Math.max(1, node.cpus())))
                .min()
                .orElse(1);
    }
}
