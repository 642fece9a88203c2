package org.woolyprovision.slurm.edit;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.slurm.config.Node;
import org.woolyprovision.slurm.config.Partition;
import org.woolyprovision.slurm.config.SlurmConf;
import org.woolyprovision.slurm.syntax.Key;
import org.woolyprovision.slurm.syntax.Section;

/** All that a {@code slurm.conf} puts into effect. An editor changes a copy to say what it expects of its edit. */
final class Meaning {
    private final Map<String, List<String>> settings = new TreeMap<>();
    private final Map<String, Node> nodes;
    private final Map<String, Partition> partitions;
    private final List<String> others;

    Meaning(SlurmConf conf) {
        conf.settings().forEach((key, lines) -> {
            List<String> values =
                    lines.stream().map(statement -> statement.line().subject()).toList();
            boolean repeated = Section.CLUSTER
                    .find(key)
                    .filter(known -> known.kind() == Key.Kind.REPEATED)
                    .isPresent();
            settings.put(key, repeated ? values : values.subList(values.size() - 1, values.size()));
        });
        nodes = new LinkedHashMap<>(conf.nodes());
        partitions = new LinkedHashMap<>(conf.partitions());
        others = conf.others();
    }

    void expectSetting(String key, Optional<String> value) {
        settings.compute(
                key.toLowerCase(Locale.ROOT), (name, old) -> value.map(List::of).orElse(null));
    }

    void expectNode(Node node) {
        nodes.put(node.name(), node);
    }

    void expectPartition(String name, Optional<Partition> partition) {
        partitions.compute(name, (key, old) -> partition.orElse(null));
    }

    /** Refuses an edit whose result means anything else. */
    void require(SlurmConf edited, String path) {
        differenceFrom(edited).ifPresent(difference -> {
            throw unintended(path, difference);
        });
    }

    Optional<String> differenceFrom(SlurmConf other) {
        Meaning actual = new Meaning(other);
        return firstDifference("the setting ", settings, actual.settings)
                .or(() -> firstDifference("node ", nodes, actual.nodes))
                .or(() -> firstDifference("partition ", partitions, actual.partitions))
                .or(() -> others.equals(actual.others) ? Optional.empty() : Optional.of("a node set"));
    }

    static InputException unintended(String path, String what) {
        return new InputException(
                "this edit of " + path + " would leave " + what + " other than was asked, so it was not made",
                "make this change by hand");
    }

    private static <V> Optional<String> firstDifference(String kind, Map<String, V> one, Map<String, V> other) {
        return Stream.concat(one.keySet().stream(), other.keySet().stream())
                .filter(key -> !Objects.equals(one.get(key), other.get(key)))
                .findFirst()
                .map(key -> kind + key);
    }
}
