package org.woolyprovision.slurm.cluster;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.woolyprovision.slurm.config.Gres;
import org.woolyprovision.slurm.config.GresCount;
import org.woolyprovision.slurm.config.Node;

/**
 * A node that the files define.
 *
 * @param gres the count of each name in the files, over all its types
 * @param realMemory in MiB
 * @param live empty if the controller has not read its definition yet
 */
public record ClusterNode(
        String name,
        Map<String, Long> gres,
        List<String> features,
        long cpus,
        long realMemory,
        List<String> partitions,
        Optional<LiveNode> live) {

    public static ClusterNode of(Node node, List<String> partitions, Optional<LiveNode> live) {
        long cores = Stream.of("boards", "socketsperboard", "sockets", "corespersocket", "threadspercore")
                .filter(key -> !key.equals("sockets") || !node.settings().containsKey("socketsperboard"))
                .mapToLong(key -> number(node, key).orElse(1L))
                .reduce(1, (product, factor) -> product * factor);
        return new ClusterNode(
                node.name(),
                Gres.totals(node.gres()),
                node.features(),
                number(node, "cpus").or(() -> live.map(LiveNode::cpus)).orElse(cores),
                number(node, "realmemory")
                        .or(() -> live.map(LiveNode::realMemory))
                        .orElse(1L),
                partitions,
                live);
    }

    private static Optional<Long> number(Node node, String key) {
        return GresCount.find(node.settings().getOrDefault(key, "")).map(GresCount::value);
    }
}
