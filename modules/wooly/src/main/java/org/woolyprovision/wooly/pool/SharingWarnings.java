package org.woolyprovision.wooly.pool;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.woolyprovision.slurm.cluster.Cluster;
import org.woolyprovision.slurm.config.DefaultMemory;
import org.woolyprovision.slurm.doctor.SharingRules;

/** Settings under which two jobs that fit a node's GPUs still run one after the other, and the variables that mend them. */
record SharingWarnings(Cluster cluster, PartitionPlan plan) {

    List<String> all() {
        Map<String, Set<String>> used = plan.used(plan.members().keySet());
        if (!used.isEmpty() && cluster.selectType().equalsIgnoreCase("select/linear")) {
            return List.of(
                    "SelectType is select/linear, which gives each job a whole node, so no two jobs will share a GPU. Change it to select/cons_tres."
                            + SharingRules.LINEAR.tag());
        }
        Set<String> sharing = plan.used(List.of("wooly_nodes", "shard_nodes")).keySet();
        List<String> warnings = new ArrayList<>();
        used.forEach((name, nodes) -> {
            if (plan.value(name, "OverSubscribe").orElse("").equalsIgnoreCase("EXCLUSIVE")
                    && !plan.wishes().removeExclusive()) {
                warnings.add("partition " + name
                        + " has OverSubscribe=EXCLUSIVE, so no two of its jobs will share a node.\n"
                        + "Set wooly_remove_exclusive to true to take that off its line."
                        + SharingRules.EXCLUSIVE.tag());
            } else if (plan.wishes().defaultMemPerCpu().isPresent()) {
                plan.value(name, "DefMemPerNode")
                        .ifPresent(size -> warnings.add("partition " + name + " has DefMemPerNode=" + size
                                + ", so it gets no DefMemPerCPU: Slurm takes only one of them.\n"
                                + "Take that off its line for wooly_default_mem_per_cpu to count there."));
            } else if (DefaultMemory.counts(cluster.selectParameters())
                    && !DefaultMemory.isSet(plan.conf(), name, !sharing.contains(name))) {
                warnings.add("in partition " + name
                        + " a job without --mem gets its node's whole RAM, so such jobs run one at a time even where the GPUs have room.\n"
                        + "Set wooly_default_mem_per_cpu to give the partition a DefMemPerCPU; "
                        + fairShare(nodes) + " MiB fits all its nodes." + SharingRules.NO_DEFAULT_MEMORY.tag());
            }
        });
        return warnings;
    }

    private long fairShare(Set<String> nodes) {
        return nodes.stream()
                .flatMap(name -> Stream.ofNullable(cluster.nodes().get(name)))
                .mapToLong(node -> Math.max(1, node.realMemory() / Math.max(1, node.cpus())))
                .min()
                .orElse(1);
    }
}
