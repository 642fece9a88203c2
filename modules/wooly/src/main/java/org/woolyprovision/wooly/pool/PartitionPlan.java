package org.woolyprovision.wooly.pool;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.woolyprovision.slurm.config.Definition;
import org.woolyprovision.slurm.config.Partition;
import org.woolyprovision.slurm.config.SlurmConf;
import org.woolyprovision.slurm.hostlist.Hostlist;

/**
 * The edits of partitions. No node leaves one, and the default partition stays. An edit that the controller's file has
 * already is repeated, so that a copy which missed an earlier run catches up.
 *
 * @param members the nodes that this run sets up, by the inventory's group
 * @param known those, and the others that have such GRES
 */
record PartitionPlan(SlurmConf conf, PartitionWishes wishes, Map<String, List<String>> members, Set<String> known) {
    static final String MEMORY = "DefMemPerCPU";
    static final String SHARING = "OverSubscribe";
    private static final List<String> LIMITS =
            List.of("AllowAccounts", "AllowGroups", "AllowQos", "DenyAccounts", "DenyQos", "MaxTime", "QOS");

    /** Each has the arguments of {@code slurm_partition}. */
    List<Map<String, Object>> edits() {
        Map<String, Set<String>> dedicated = dedicated();
        Map<String, Set<String>> used = used(members.keySet());
        Set<String> names = new TreeSet<>(dedicated.keySet());
        names.addAll(holding(known));
        List<Map<String, Object>> edits = new ArrayList<>();
        for (String name : names) {
            Map<String, String> set = new LinkedHashMap<>();
            List<String> unset = new ArrayList<>();
            if (dedicated.containsKey(name)) {
                define(name, dedicated.get(name), set);
            }
            wishes.defaultMemPerCpu()
                    .map(String::valueOf)
                    .filter(mib -> used.containsKey(name)
                            ? value(name, "DefMemPerNode").isEmpty()
                            : value(name, MEMORY).equals(Optional.of(mib)))
                    .ifPresent(mib -> set.put(MEMORY, mib));
            if (wishes.removeExclusive() && conf.partitions().containsKey(name)) {
                share(name, set, unset);
            }
            if (!set.isEmpty() || !unset.isEmpty()) {
                edits.add(Map.of("name", name, "set", set, "unset", unset));
            }
        }
        return edits;
    }

    /** The partitions that jobs for these groups' nodes will use, each with all the nodes that it will have. */
    Map<String, Set<String>> used(Collection<String> groups) {
        Map<String, Set<String>> dedicated = dedicated();
        Map<String, Set<String>> used = new TreeMap<>();
        for (String group : groups) {
            List<String> nodes = members.getOrDefault(group, List.of());
            List<String> names = wishes.partitionOf(group).map(List::of).orElseGet(() -> holding(nodes));
            if (!nodes.isEmpty()) {
                names.forEach(name -> used.put(name, dedicated.getOrDefault(name, nodesOf(name))));
            }
        }
        return used;
    }

    /** Those of these groups' nodes that join their dedicated partition, or whose partition stops being exclusive. */
    List<String> opened(List<String> groups) {
        Set<String> shared = new HashSet<>();
        conf.partitions().values().stream()
                .filter(partition -> wishes.removeExclusive()
                        && partition.value(SHARING).orElse("").equalsIgnoreCase("EXCLUSIVE"))
                .forEach(partition -> shared.addAll(partition.nodes()));
        return groups.stream()
                .flatMap(group -> members.getOrDefault(group, List.of()).stream()
                        .filter(node -> shared.contains(node)
                                || wishes.partitionOf(group)
                                        .filter(name -> !nodesOf(name).contains(node))
                                        .isPresent()))
                .toList();
    }

    /** A key as it is in effect for a partition of the files. */
    Optional<String> value(String partition, String key) {
        return Optional.ofNullable(conf.partitions().get(partition)).flatMap(found -> found.value(key));
    }

    /** A new partition is a second way to its nodes, past the limits of the first. */
    List<String> openings() {
        List<String> warnings = new ArrayList<>();
        dedicated().forEach((name, nodes) -> {
            List<String> limits = holding(nodes).stream()
                    .flatMap(other -> LIMITS.stream()
                            .filter(key ->
                                    line(other).flatMap(line -> line.own(key)).isPresent())
                            .filter(key -> !value(other, key).orElse("").matches("(?i)ALL|INFINITE|UNLIMITED"))
                            .map(key -> key + " of " + other))
                    .toList();
            if (!conf.partitions().containsKey(name) && !limits.isEmpty()) {
                warnings.add("the new partition " + name + " is not bound by " + String.join(", ", limits)
                        + ".\nAdd the limits that you want to its line; apply keeps them.");
            }
        });
        return warnings;
    }

    private void define(String name, Set<String> nodes, Map<String, String> set) {
        String written = value(name, "Nodes").orElse("");
        Set<String> joining = new TreeSet<>(nodes);
        joining.removeAll(nodesOf(name));
        // ALL and a NodeSet's name say more than the nodes that they stand for today.
        boolean plain = Set.copyOf(Hostlist.expand(written)).equals(nodesOf(name));
        set.put(
                "Nodes",
                joining.isEmpty()
                        ? written
                        : plain ? Hostlist.compress(nodes) : written + "," + Hostlist.compress(joining));
        // A new line would take both from PartitionName=DEFAULT.
        for (String key : List.of("Default", SHARING)) {
            (conf.partitions().containsKey(name) ? value(name, key) : Optional.of("NO"))
                    .ifPresent(value -> set.put(key, value));
        }
    }

    private void share(String name, Map<String, String> set, List<String> unset) {
        String now = value(name, SHARING).orElse("");
        boolean ours = !Collections.disjoint(
                nodesOf(name), members.values().stream().flatMap(List::stream).toList());
        if (now.isEmpty() || now.equalsIgnoreCase("NO") || (ours && now.equalsIgnoreCase("EXCLUSIVE"))) {
            if (line(name).flatMap(line -> line.inherited(SHARING)).isPresent() || now.equalsIgnoreCase("NO")) {
                set.put(SHARING, "NO");
            } else {
                set.remove(SHARING);
                unset.add(SHARING);
            }
        }
    }

    private Map<String, Set<String>> dedicated() {
        Map<String, Set<String>> nodes = new TreeMap<>();
        members.forEach((group, names) -> wishes.partitionOf(group)
                .ifPresent(name -> nodes.computeIfAbsent(name, key -> new HashSet<>(nodesOf(key)))
                        .addAll(names)));
        nodes.values().removeIf(Set::isEmpty);
        return nodes;
    }

    private List<String> holding(Collection<String> nodes) {
        return conf.partitions().values().stream()
                .filter(partition -> !Collections.disjoint(partition.nodes(), nodes))
                .map(Partition::name)
                .toList();
    }

    private Optional<Definition> line(String partition) {
        return Optional.ofNullable(conf.partitionLines().get(partition));
    }

    private Set<String> nodesOf(String partition) {
        return Optional.ofNullable(conf.partitions().get(partition))
                .map(Partition::nodes)
                .orElse(Set.of());
    }
}
