package org.woolyprovision.wooly.pool;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.slurm.cluster.Cluster;
import org.woolyprovision.slurm.cluster.ClusterNode;
import org.woolyprovision.slurm.cluster.ClusterPartition;
import org.woolyprovision.slurm.cluster.LiveCluster;
import org.woolyprovision.slurm.cluster.LiveNode;

/** Two nodes in one partition, from the words of a table. */
final class Clusters {
    static final HostPath PROLOG = new HostPath("/ours");
    static final List<String> NODES = List.of("gpu01", "gpu02");

    private Clusters() {}

    static List<String> words(String text) {
        return text == null ? List.of() : List.of(text.split(" +"));
    }

    /** A node is written as {@code gpu=2 feature}. */
    static Cluster of(String prolog, String inFiles, String live, String used) {
        Map<String, ClusterNode> nodes = new LinkedHashMap<>();
        Map<String, LiveNode> liveNodes = new LinkedHashMap<>();
        for (String name : NODES) {
            boolean first = nodes.isEmpty();
            LiveNode now = new LiveNode(
                    name,
                    first ? List.of("IDLE") : List.of("IDLE", "DRAIN"),
                    "",
                    true,
                    8,
                    64000,
                    features(live),
                    counts(live),
                    counts(used),
                    Map.of());
            liveNodes.put(name, now);
            nodes.put(
                    name,
                    new ClusterNode(
                            name,
                            counts(inFiles),
                            features(inFiles),
                            8,
                            first ? 128000 : 64000,
                            List.of("main"),
                            Optional.of(now)));
        }
        Map<String, ClusterPartition> partitions = Map.of(
                "main", new ClusterPartition("main", NODES, true, "UP", "NO", true),
                "empty", new ClusterPartition("empty", List.of(), false, "UP", "EXCLUSIVE", false));
        return new Cluster(
                prolog,
                List.copyOf(counts(inFiles).keySet()),
                "select/cons_tres",
                List.of(),
                nodes,
                partitions,
                new LiveCluster(prolog, List.copyOf(counts(live).keySet()), Map.of(), liveNodes));
    }

    private static List<String> features(String node) {
        return words(node).stream().filter(word -> !word.contains("=")).toList();
    }

    private static Map<String, Long> counts(String node) {
        return words(node).stream()
                .map(word -> word.split("="))
                .filter(pair -> pair.length == 2)
                .collect(Collectors.toMap(pair -> pair[0], pair -> Long.valueOf(pair[1])));
    }
}
