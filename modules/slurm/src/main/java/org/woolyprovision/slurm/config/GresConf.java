package org.woolyprovision.slurm.config;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.woolyprovision.slurm.hostlist.Hostlist;
import org.woolyprovision.slurm.syntax.ConfFile;
import org.woolyprovision.slurm.syntax.FileTree;
import org.woolyprovision.slurm.syntax.Memo;
import org.woolyprovision.slurm.syntax.Statement;

/** What a {@code gres.conf} and its includes mean for each node. */
public final class GresConf {
    /** Stands for any node that no line names. */
    public static final String OTHER_NODE = "";

    private static final int MOST_READINGS = 2_000_000;
    private static final Memo<List<ConfFile>, GresConf> READ = new Memo<>(16);

    private final List<GresRecord> records = new ArrayList<>();
    private final List<GresRecord> forAllNodes = new ArrayList<>();
    private final Map<String, List<GresRecord>> byNode = new LinkedHashMap<>();

    private GresConf(List<Statement> statements) {
        long readings = 0;
        for (Statement statement : statements) {
            GresRecord record = GresRecord.of(statement).orElse(null);
            if (record == null) {
                continue;
            }
            records.add(record);
            int named = byNode.size();
            readings += record.files().size() + record.nodes().map(List::size).orElse(named);
            if (readings > MOST_READINGS) {
                throw statement.refuse(
                        "the records name more than " + MOST_READINGS + " nodes and files between them",
                        "check the ranges");
            }
            if (record.nodes().isEmpty()) {
                forAllNodes.add(record);
                byNode.values().forEach(list -> list.add(record));
            }
            for (String node : new LinkedHashSet<>(record.nodes().orElse(List.of()))) {
                byNode.computeIfAbsent(node, key -> new ArrayList<>(forAllNodes))
                        .add(record);
            }
            readings += (long) (byNode.size() - named) * forAllNodes.size();
            if (byNode.size() > Hostlist.MOST_NAMES) {
                throw statement.refuse("more than " + Hostlist.MOST_NAMES + " nodes are named", "check the ranges");
            }
        }
    }

    public static GresConf of(FileTree tree) {
        return READ.get(tree.files(), () -> new GresConf(tree.statements()));
    }

    public List<GresRecord> records() {
        return Collections.unmodifiableList(records);
    }

    public Set<String> namedNodes() {
        return Collections.unmodifiableSet(byNode.keySet());
    }

    /** The records that a node reads, in order. */
    public List<GresRecord> recordsOf(String node) {
        return Collections.unmodifiableList(byNode.getOrDefault(node, forAllNodes));
    }

    public List<GresRecord> recordsOf(String node, String name) {
        return recordsOf(node).stream().filter(record -> record.is(name)).toList();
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
        if (own.stream().anyMatch(record -> record.is("shard") || record.is("mps"))) {
            return Optional.empty();
        }
        if (own.stream()
                .anyMatch(record -> !record.files().isEmpty()
                        && record.count() != record.files().size())) {
            return Optional.of("a Count that is not the number of files");
        }
        List<String> files =
                own.stream().flatMap(record -> record.files().stream()).toList();
        if (List.of("gpu", "nic").contains(name) && Set.copyOf(files).size() < files.size()) {
            return Optional.of("a device that is listed twice");
        }
        return Optional.empty();
    }
}
