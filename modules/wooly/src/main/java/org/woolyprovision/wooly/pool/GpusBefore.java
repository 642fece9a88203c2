package org.woolyprovision.wooly.pool;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.woolyprovision.slurm.config.Gres;
import org.woolyprovision.slurm.config.GresConf;
import org.woolyprovision.slurm.config.Node;
import org.woolyprovision.slurm.config.SlurmConf;

/**
 * What Slurm's files said of a node's GPUs before Wooly took any.
 *
 * @param gres its items of {@code gpu}, {@code shard} and {@code mps}, by {@code name} or {@code name:type}
 * @param lines its records of those in {@code gres.conf}, without {@code NodeName}
 * @param types the cluster's {@code GresTypes}
 */
public record GpusBefore(Map<String, Long> gres, List<String> lines, List<String> types) {

    static GpusBefore of(String node, SlurmConf conf, GresConf records) {
        Map<String, Long> items = new LinkedHashMap<>(Gres.byType(
                Optional.ofNullable(conf.nodes().get(node)).map(Node::gres).orElse(List.of())));
        items.keySet().removeIf(key -> !Gres.ON_GPUS.contains(nameOf(key)));
        return new GpusBefore(items, linesOf(node, records), conf.items("GresTypes"));
    }

    static List<String> linesOf(String node, GresConf records) {
        return records.recordsOf(node).stream()
                .filter(record -> Gres.ON_GPUS.stream().anyMatch(record::is))
                .map(record -> record.line().entries().stream()
                        .filter(entry -> !entry.is("NodeName"))
                        .map(entry -> entry.key() + "="
                                + (entry.value().contains(" ") ? '"' + entry.value() + '"' : entry.value()))
                        .collect(Collectors.joining(" ")))
                .toList();
    }

    /** Of every name, so that a guard sees those that go. */
    Map<String, Long> counts() {
        Map<String, Long> counts = new TreeMap<>();
        Gres.ON_GPUS.forEach(name -> counts.put(name, 0L));
        gres.forEach((key, count) -> counts.merge(nameOf(key), count, Long::sum));
        return counts;
    }

    Map<String, Object> values() {
        return new TreeMap<>(Map.of("gres", gres, "lines", lines, "types", types));
    }

    private static String nameOf(String item) {
        return item.replaceFirst(":.*", "");
    }
}
