package org.woolyprovision.slurm.jobs;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.slurm.config.Gres;
import org.woolyprovision.slurm.hostlist.Hostlist;

/**
 * What a pending job asks for.
 *
 * @param mostNodes where the job sets no limit, as many as the scheduler has reckoned on so far
 * @param memory MiB for each node or each CPU, which {@code squeue} does not tell apart; 0 for all of a node's
 * @param perNode the least that each of its nodes must have
 * @param perJob what its nodes must have together
 */
record Request(
        List<String> partitions,
        long leastNodes,
        long mostNodes,
        long cpus,
        long cpusPerNode,
        long memory,
        List<Gres> perNode,
        List<Gres> perJob,
        String constraint,
        Set<String> required,
        Set<String> excluded) {

    Stream<String> gresNames() {
        return Stream.concat(perNode.stream(), perJob.stream()).map(Gres::name);
    }

    /** Such as "gpu:2 on each node, in the partition main". */
    String describe() {
        List<String> parts = new ArrayList<>();
        if (!perNode.isEmpty()) {
            parts.add(joined(perNode) + (mostNodes > 1 ? " on each node" : ""));
        }
        if (!perJob.isEmpty() && !perJob.equals(perNode)) {
            parts.add(joined(perJob) + " in all");
        }
        if (parts.isEmpty()) {
            parts.add(cpus + (cpus == 1 ? " CPU" : " CPUs"));
        }
        if (leastNodes > 1) {
            parts.add(leastNodes + " nodes");
        }
        if (!constraint.isEmpty()) {
            parts.add("the features " + constraint);
        }
        if (!required.isEmpty()) {
            parts.add("on " + Hostlist.compress(required));
        }
        if (!excluded.isEmpty()) {
            parts.add("not on " + Hostlist.compress(excluded));
        }
        parts.add("in the partition " + String.join(" or ", partitions));
        // Some of this is a user's text, on its way to an admin's terminal.
        return String.join(", ", parts).replaceAll("[^ -~]", "?");
    }

    private static String joined(List<Gres> items) {
        return items.stream().map(Gres::toString).collect(Collectors.joining(" and "));
    }
}
