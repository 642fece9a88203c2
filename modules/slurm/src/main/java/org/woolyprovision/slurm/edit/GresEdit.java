package org.woolyprovision.slurm.edit;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.slurm.config.GresConf;
import org.woolyprovision.slurm.config.GresRecord;
import org.woolyprovision.slurm.syntax.FileTree;
import org.woolyprovision.slurm.syntax.Line;
import org.woolyprovision.slurm.syntax.Statement;

/**
 * An edit of one resource in {@code gres.conf}.
 *
 * @param nodes empty to edit the lines without {@code NodeName}
 * @param present whether the resource is to be there, or its records are to go
 */
public record GresEdit(Optional<Set<String>> nodes, WantedGres wanted, boolean present) {

    /**
     * The new content of each file that changes.
     *
     * @param allNodes the cluster's nodes; asked for only if a line without {@code NodeName} must be split
     */
    public Map<String, byte[]> applyTo(FileTree tree, Supplier<Set<String>> allNodes) {
        GresConf conf = GresConf.of(tree);
        Set<String> chosen = nodes.orElse(Set.of(GresConf.OTHER_NODE));
        Map<Statement, Set<String>> affected = new HashMap<>();
        Set<String> lacking = new LinkedHashSet<>();
        for (String node : chosen) {
            List<GresRecord> matching = matching(conf, node);
            if (present && wanted.isMetBy(matching)) {
                continue;
            }
            if (present && matching.size() > 1) {
                throw matching.get(1)
                        .statement()
                        .refuse(
                                "several records describe " + wanted.name() + " for " + describe(node)
                                        + ", and it is unclear which to change",
                                "tell them apart by type or file, or remove them first with state: absent");
            }
            if (present && matching.isEmpty()) {
                lacking.add(node);
            }
            matching.forEach(record -> affected.computeIfAbsent(record.statement(), key -> new HashSet<>())
                    .add(node));
        }
        GresLines lines = new GresLines(tree, conf, wanted.name(), affected.keySet());
        Set<String> compared = new LinkedHashSet<>(conf.namedNodes());
        compared.addAll(chosen);
        boolean narrowed = false;
        for (GresRecord record : conf.records()) {
            Set<String> moving = affected.get(record.statement());
            if (moving == null) {
                continue;
            }
            Optional<Line> edited = present ? Optional.of(wanted.appliedTo(record)) : Optional.empty();
            if (nodes.isEmpty()) {
                lines.replace(record, edited);
            } else {
                List<String> readers = record.nodes().orElseGet(() -> List.copyOf(allNodes.get()));
                narrowed |= record.nodes().isEmpty();
                compared.addAll(readers);
                lines.split(record, readers, moving, edited);
            }
        }
        if (!lacking.isEmpty()) {
            lines.add(wanted.newLine(), nodes.map(all -> lacking));
        }
        if (!narrowed) {
            compared.add(GresConf.OTHER_NODE);
        }
        Map<String, byte[]> contents = lines.contents();
        GresConf result = GresConf.of(tree.reread(contents));
        compared.forEach(node -> verify(conf, result, node, tree.main().path()));
        return contents;
    }

    private List<GresRecord> matching(GresConf conf, String node) {
        return conf.recordsOf(node).stream().filter(this::inScope).toList();
    }

    private boolean inScope(GresRecord record) {
        return wanted.matches(record) && (nodes.isPresent() || record.nodes().isEmpty());
    }

    private void verify(GresConf before, GresConf after, String node, String path) {
        boolean chosen = nodes.map(names -> names.contains(node)).orElse(true);
        Optional<String> mix = chosen && present ? after.fatalMix(node, wanted.name()) : Optional.empty();
        if (mix.isPresent()) {
            String summary =
                    "slurmd on " + describe(node) + " would exit, since " + wanted.name() + " would have " + mix.get();
            String remedy =
                    "give the type, file and count that fit the other records, or remove those with state: absent";
            throw before.recordsOf(node, wanted.name()).stream()
                    .findFirst()
                    .map(record -> record.statement().refuse(summary, remedy))
                    .orElseGet(() -> new InputException(summary, remedy));
        }
        List<GresRecord> matching = matching(after, node);
        boolean asAsked = !chosen || (present ? wanted.isMetBy(matching) : matching.isEmpty());
        if (!asAsked || !untouched(before, node, chosen).equals(untouched(after, node, chosen))) {
            throw Meaning.unintended(path, "the resources of " + describe(node));
        }
    }

    private List<Map<String, String>> untouched(GresConf conf, String node, boolean chosen) {
        return conf.recordsOf(node).stream()
                .filter(record -> !(chosen && inScope(record)))
                .map(record -> GresRecord.meaningOf(record.line()))
                .toList();
    }

    private static String describe(String node) {
        return node.equals(GresConf.OTHER_NODE) ? "every node" : node;
    }
}
