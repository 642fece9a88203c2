package org.woolyprovision.wooly.pool;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import org.woolyprovision.slurm.config.CommaList;
import org.woolyprovision.slurm.config.Partition;
import org.woolyprovision.slurm.config.SlurmConf;
import org.woolyprovision.slurm.hostlist.Hostlist;

/**
 * What runs have done to one partition, so that it can be taken back.
 *
 * @param joined the nodes that they put into it
 * @param before the values that its own line had of the keys that they changed; empty text for none
 * @param written the values that they gave those keys
 */
record PartitionChange(boolean created, Set<String> joined, Map<String, String> before, Map<String, String> written) {

    static final PartitionChange NONE = new PartitionChange(false, Set.of(), Map.of(), Map.of());

    static PartitionChange from(Map<?, ?> fields) {
        Function<String, Map<String, String>> texts = name -> {
            Map<String, String> values = new TreeMap<>();
            Notes.mapping(fields, name).forEach((key, value) -> values.put(key, (String) value));
            return values;
        };
        return new PartitionChange(
                Objects.equals(fields.get("created"), true),
                Set.copyOf(Hostlist.expand(String.join(",", Notes.texts(fields, "joined")))),
                texts.apply("before"),
                texts.apply("written"));
    }

    Map<String, Object> values() {
        return new TreeMap<>(Map.of(
                "created",
                created,
                "joined",
                CommaList.split(Hostlist.compress(new TreeSet<>(joined))),
                "before",
                before,
                "written",
                written));
    }

    /** With an edit that is about to be made. */
    PartitionChange with(PlannedPartition edit, SlurmConf conf) {
        Optional<Partition> partition = Optional.ofNullable(conf.partitions().get(edit.name()));
        Set<String> nodes = new HashSet<>(Hostlist.expand(edit.set().getOrDefault("Nodes", "")));
        // ALL and a NodeSet are no nodes.
        nodes.retainAll(conf.nodes().keySet());
        partition.ifPresent(found -> nodes.removeAll(found.nodes()));
        nodes.addAll(joined);
        Map<String, String> old = new TreeMap<>(before);
        Map<String, String> now = new TreeMap<>(written);
        for (String key : List.of(PartitionPlan.MEMORY, PartitionPlan.SHARING)) {
            String own = PartitionUndo.own(conf, edit.name(), key);
            String inEffect = partition.flatMap(found -> found.value(key)).orElse("");
            boolean changes = edit.unset().contains(key)
                    ? !own.isEmpty()
                    : !edit.set().getOrDefault(key, inEffect).equalsIgnoreCase(inEffect);
            if (changes && (partition.isPresent() || key.equals(PartitionPlan.MEMORY))) {
                old.putIfAbsent(key, own);
                now.put(key, edit.set().getOrDefault(key, ""));
            }
        }
        return new PartitionChange(created || partition.isEmpty(), nodes, old, now);
    }

    /** Once these nodes and keys are as they were. */
    PartitionChange without(Set<String> nodes, Set<String> keys) {
        Set<String> staying = new HashSet<>(joined);
        staying.removeAll(nodes);
        Map<String, String> old = new TreeMap<>(before);
        Map<String, String> now = new TreeMap<>(written);
        old.keySet().removeAll(keys);
        now.keySet().removeAll(keys);
        return new PartitionChange(created && !staying.isEmpty(), staying, old, now);
    }
}
