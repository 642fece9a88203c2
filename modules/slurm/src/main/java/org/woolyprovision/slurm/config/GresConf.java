package org.woolyprovision.slurm.config;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.woolyprovision.slurm.syntax.ConfFile;
import org.woolyprovision.slurm.syntax.FileTree;
import org.woolyprovision.slurm.syntax.Memo;
import org.woolyprovision.slurm.syntax.Statement;

/** What a {@code gres.conf} and its includes mean for each node. */
public final class GresConf {
    /** Stands for any node that no line names. */
    public static final String OTHER_NODE = "";

    private static final Memo<List<ConfFile>, GresConf> READ = new Memo<>(16);

    private final List<GresRecord> records;
    private final List<GresRecord> forAllNodes = new ArrayList<>();
    private final Map<String, List<GresRecord>> byNode = new LinkedHashMap<>();

    private GresConf(List<Statement> statements) {
        records = statements.stream()
                .flatMap(line -> GresRecord.of(line).stream())
                .toList();
        for (GresRecord record : records) {
            if (record.nodes().isEmpty()) {
                forAllNodes.add(record);
                byNode.values().forEach(list -> list.add(record));
            }
            for (String node : new LinkedHashSet<>(record.nodes().orElse(List.of()))) {
                byNode.computeIfAbsent(node, key -> new ArrayList<>(forAllNodes))
                        .add(record);
            }
        }
    }

    public static GresConf of(FileTree tree) {
        return READ.get(tree.files(), () -> new GresConf(tree.statements()));
    }

    public List<GresRecord> records() {
        return records;
    }

    public Set<String> namedNodes() {
        return Collections.unmodifiableSet(byNode.keySet());
    }

    /** The records that a node reads, in order. */
    public List<GresRecord> recordsOf(String node) {
        return Collections.unmodifiableList(byNode.getOrDefault(node, forAllNodes));
    }

    public List<GresRecord> recordsOf(String node, String name) {
        return recordsOf(node).stream()
                .filter(record -> record.name().equals(name))
                .toList();
    }

    /** Why the node's {@code slurmd} would exit on reading its records of one resource. */
    public Optional<String> fatalMix(String node, String name) {
        List<GresRecord> own = recordsOf(node, name);
        if (own.stream().map(GresRecord::hasFile).distinct().count() > 1) {
            return Optional.of("records with and without File");
        }
        if (own.stream().map(record -> record.type().isPresent()).distinct().count() > 1) {
            return Optional.of("records with and without Type");
        }
        if (own.size() > 1 && !own.get(0).hasFile() && own.get(0).type().isEmpty()) {
            return Optional.of("two records with neither File nor Type");
        }
        boolean shared = name.equals("shard") || name.equals("mps");
        if (!shared
                && own.stream()
                        .anyMatch(record -> record.files().size() > 1
                                && record.count() != record.files().size())) {
            return Optional.of("a Count that is not the number of files");
        }
        return Optional.empty();
    }
}
