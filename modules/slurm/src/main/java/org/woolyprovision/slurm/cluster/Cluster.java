package org.woolyprovision.slurm.cluster;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.slurm.config.DefaultMemory;
import org.woolyprovision.slurm.config.Partition;
import org.woolyprovision.slurm.config.SlurmConf;
import org.woolyprovision.slurm.host.HostFiles;
import org.woolyprovision.slurm.host.SlurmHost;
import org.woolyprovision.slurm.syntax.Key;
import org.woolyprovision.slurm.version.SlurmVersion;

/**
 * The cluster as its files describe it, with what the controller knows now.
 *
 * @param taskProlog empty if there is none
 * @param selectType empty if neither the files nor Slurm's version tell
 */
public record Cluster(
        String taskProlog,
        List<String> gresTypes,
        String selectType,
        List<String> selectParameters,
        Map<String, ClusterNode> nodes,
        Map<String, ClusterPartition> partitions,
        LiveCluster live) {

    /** Reads the host's files, with what a dry run has planned for them, and asks the controller. */
    public static Cluster on(HostView host, SlurmHost slurm) {
        SlurmConf conf = HostFiles.of(host, slurm).meaningOf(slurm.requireConf());
        return of(conf, slurm.version(), host.read(LiveCluster.whole(slurm)));
    }

    /** As {@link #on}, with a {@linkplain HostView#readRecent recent} answer; or, unless it {@code asks}, with the files alone. */
    public static Cluster lately(HostView host, SlurmHost slurm, boolean asks) {
        SlurmConf conf = HostFiles.of(host, slurm).meaningOf(slurm.requireConf());
        return of(conf, slurm.version(), asks ? host.readRecent(LiveCluster.whole(slurm)) : LiveCluster.parse(""));
    }

    static Cluster of(SlurmConf conf, Optional<SlurmVersion> version, LiveCluster live) {
        // Of several default partitions, Slurm takes the last.
        Optional<Partition> preferred = conf.partitions().values().stream()
                .filter(partition ->
                        partition.value("Default").filter(Key::isYes).isPresent())
                .reduce((earlier, later) -> later);
        Map<String, ClusterPartition> partitions = new LinkedHashMap<>();
        Map<String, List<String>> memberships = new HashMap<>();
        conf.partitions().forEach((name, partition) -> {
            partitions.put(
                    name,
                    new ClusterPartition(
                            name,
                            List.copyOf(partition.nodes()),
                            preferred.map(Partition::name).equals(Optional.of(name)),
                            live.partitionStates().getOrDefault(name, upperCase(partition, "State", "UP")),
                            upperCase(partition, "OverSubscribe", "NO"),
                            DefaultMemory.isSet(conf, name, false)));
            partition
                    .nodes()
                    .forEach(node -> memberships
                            .computeIfAbsent(node, key -> new ArrayList<>())
                            .add(name));
        });
        Map<String, ClusterNode> nodes = new LinkedHashMap<>();
        conf.nodes()
                .forEach((name, node) -> nodes.put(
                        name,
                        ClusterNode.of(
                                node,
                                memberships.getOrDefault(name, List.of()),
                                Optional.ofNullable(live.nodes().get(name)))));
        return new Cluster(
                conf.value("TaskProlog").orElse(""),
                conf.items("GresTypes"),
                conf.selectType(() -> version).orElse(""),
                conf.items("SelectTypeParameters"),
                nodes,
                partitions,
                live);
    }

    private static String upperCase(Partition partition, String key, String otherwise) {
        return partition.value(key).orElse(otherwise).toUpperCase(Locale.ROOT);
    }
}
