package org.woolyprovision.wooly.pool;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.slurm.config.CommaList;
import org.woolyprovision.slurm.config.SlurmConf;
import org.woolyprovision.slurm.hostlist.Hostlist;
import org.woolyprovision.slurm.syntax.Entry;

/**
 * Takes back the edits of partitions that no variable asks for any more. What an admin has changed since stays.
 *
 * @param edits what is to be done after the plan's own
 * @param during the note while copies of {@code slurm.conf} may still lack those edits
 * @param after the note once all have them
 */
record PartitionUndo(
        List<Map<String, Object>> edits, Map<String, PartitionChange> during, Map<String, PartitionChange> after) {

    static PartitionUndo of(
            SlurmConf conf,
            Map<String, PartitionChange> noted,
            List<PlannedPartition> planned,
            PartitionWishes wishes,
            Set<String> leaving) {
        Map<String, PartitionChange> during = new TreeMap<>(noted);
        planned.forEach(edit -> during.put(
                edit.name(),
                during.getOrDefault(edit.name(), PartitionChange.NONE).with(edit, conf)));
        during.values().removeIf(PartitionChange.NONE::equals);

        List<Map<String, Object>> edits = new ArrayList<>();
        Map<String, PartitionChange> after = new TreeMap<>();
        during.forEach((name, change) -> {
            Set<String> going = new HashSet<>(change.joined());
            if (wishes.dedicated().containsValue(name)) {
                going.retainAll(leaving);
            }
            Set<String> keys = new TreeSet<>(change.before().keySet());
            keys.removeIf(key -> key.equals(PartitionPlan.MEMORY)
                    ? wishes.defaultMemPerCpu().isPresent()
                    : wishes.removeExclusive());
            String nodes = planned.stream()
                    .filter(edit -> edit.name().equals(name))
                    .flatMap(edit -> Stream.ofNullable(edit.set().get("Nodes")))
                    .findFirst()
                    .or(() -> Optional.ofNullable(conf.partitions().get(name)).flatMap(found -> found.value("Nodes")))
                    .orElse("");
            String staying = without(nodes, going);
            if (change.created() && staying.isEmpty()) {
                edits.add(Map.of("name", name, "state", "absent", "set", Map.of(), "unset", List.of()));
                return;
            }
            after.put(name, change.without(going, keys));
            if (conf.partitions().containsKey(name) && !(going.isEmpty() && keys.isEmpty())) {
                edits.add(
                        restoring(conf, name, change, keys, going.isEmpty() ? Optional.empty() : Optional.of(staying)));
            }
        });
        after.values().removeIf(PartitionChange.NONE::equals);
        return new PartitionUndo(edits, during, after);
    }

    private static Map<String, Object> restoring(
            SlurmConf conf, String name, PartitionChange change, Set<String> keys, Optional<String> nodes) {
        Map<String, String> values = new TreeMap<>();
        nodes.ifPresent(text -> values.put("Nodes", text));
        for (String key : keys) {
            String own = own(conf, name, key);
            values.put(
                    key,
                    own.equalsIgnoreCase(change.written().get(key))
                            ? change.before().getOrDefault(key, "")
                            : own);
        }
        List<String> unset = values.keySet().stream()
                .filter(key -> values.getOrDefault(key, "").isEmpty())
                .toList();
        unset.forEach(values::remove);
        return Map.of("name", name, "state", "present", "set", values, "unset", unset);
    }

    /** What the partition's own line says; empty text for nothing. */
    static String own(SlurmConf conf, String partition, String key) {
        return Optional.ofNullable(conf.partitionLines().get(partition))
                .flatMap(line -> line.own(key))
                .map(Entry::value)
                .orElse("");
    }

    /** An item that loses no node keeps its spelling. */
    private static String without(String nodes, Set<String> going) {
        return CommaList.split(nodes).stream()
                .map(item -> {
                    List<String> names = new ArrayList<>(Hostlist.expand(item));
                    return names.removeAll(going) ? Hostlist.compress(names) : item;
                })
                .filter(item -> !item.isEmpty())
                .collect(Collectors.joining(","));
    }
}
