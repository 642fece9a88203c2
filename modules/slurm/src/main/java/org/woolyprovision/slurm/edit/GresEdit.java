package org.woolyprovision.slurm.edit;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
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
import org.woolyprovision.slurm.syntax.Rewrite;
import org.woolyprovision.slurm.syntax.Statement;

/**
 * An edit of one resource in {@code gres.conf}.
 *
 * @param nodes empty to edit the lines without {@code NodeName}
 * @param present whether the resource is to be there, or its records are to go
 */
public record GresEdit(Optional<Set<String>> nodes, WantedRecords wanted, boolean present) {

    /**
     * The new content of each file that changes.
     *
     * @param allNodes the cluster's nodes; asked for only if a line without {@code NodeName} must be split
     */
    public Map<String, byte[]> applyTo(FileTree tree, Supplier<Set<String>> allNodes) {
        GresConf conf = GresConf.of(tree);
        Set<String> chosen = nodes.orElse(Set.of(GresConf.OTHER_NODE));
        List<GresLines.Move> moves = moves(conf, chosen);
        Rewrite rewrite = new Rewrite(tree);
        Set<String> compared = new LinkedHashSet<>(conf.namedNodes());
        compared.addAll(chosen);
        boolean narrowed = nodes.isPresent()
                && moves.stream()
                        .flatMap(move -> move.replaced().keySet().stream())
                        .anyMatch(statement -> !statement.line().startsWith("NodeName"));
        compared.addAll(narrowed ? allNodes.get() : Set.of(GresConf.OTHER_NODE));
        if (nodes.isEmpty()) {
            moves.forEach(move -> makeForAll(move, rewrite));
        } else if (!moves.isEmpty()) {
            new GresLines(conf, wanted.name(), compared).make(moves, rewrite);
        }
        Map<String, byte[]> contents = rewrite.contents();
        GresConf result = GresConf.of(tree.reread(contents));
        Set<List<?>> verified = new HashSet<>();
        for (String node : compared) {
            if (verified.add(List.of(
                    chosen.contains(node), statements(conf.recordsOf(node)), statements(result.recordsOf(node))))) {
                verify(conf, result, node, tree.main().path());
            }
        }
        return contents;
    }

    private List<GresLines.Move> moves(GresConf conf, Set<String> chosen) {
        Map<List<Statement>, Set<String>> alike = new LinkedHashMap<>();
        for (String node : chosen) {
            alike.computeIfAbsent(statements(conf.recordsOf(node, wanted.name())), key -> new LinkedHashSet<>())
                    .add(node);
        }
        List<GresLines.Move> moves = new ArrayList<>();
        alike.forEach((records, group) -> {
            List<GresRecord> matching = matching(conf, group.iterator().next());
            if (present ? wanted.isMetBy(matching) : matching.isEmpty()) {
                return;
            }
            Map<Statement, List<Line>> replaced = new HashMap<>();
            for (GresRecord record : matching) {
                List<Line> lines = present ? wanted.replacing(record, matching) : List.of();
                if (lines.size() != 1
                        || !lines.get(0).raw().equals(record.line().raw())) {
                    replaced.put(record.statement(), lines);
                }
            }
            moves.add(new GresLines.Move(group, records, replaced, present ? wanted.beyond(matching) : List.of()));
        });
        return moves;
    }

    private static void makeForAll(GresLines.Move move, Rewrite rewrite) {
        move.replaced().forEach((statement, lines) -> {
            rewrite.delete(statement);
            lines.stream().limit(1).forEach(line -> rewrite.replace(statement, List.of(line)));
            lines.stream().skip(1).forEach(line -> rewrite.insert(Optional.of(statement), line.withoutComments()));
        });
        move.added().forEach(line -> rewrite.insert(Optional.empty(), line));
    }

    private static List<Statement> statements(List<GresRecord> records) {
        return records.stream().map(GresRecord::statement).toList();
    }

    private List<GresRecord> matching(GresConf conf, String node) {
        return conf.recordsOf(node).stream().filter(this::inScope).toList();
    }

    private boolean inScope(GresRecord record) {
        return wanted.matches(record) && (nodes.isPresent() || record.nodes().isEmpty());
    }

    private void verify(GresConf before, GresConf after, String node, String path) {
        boolean chosen = nodes.map(names -> names.contains(node)).orElse(true);
        if (chosen && present) {
            refuseFatalMix(before, after, node, wanted.name());
            // An edit that mends its resource or changes nothing is let through, or two broken ones could never be
            // mended.
            if (!after.equals(before) && before.fatalMix(node, wanted.name()).isEmpty()) {
                after.recordsOf(node).stream()
                        .map(GresRecord::name)
                        .distinct()
                        .forEach(name -> refuseFatalMix(before, after, node, name));
            }
        }
        List<GresRecord> matching = matching(after, node);
        boolean asAsked = !chosen || (present ? wanted.isMetBy(matching) : matching.isEmpty());
        if (!asAsked || !untouched(before, node, chosen).equals(untouched(after, node, chosen))) {
            throw Meaning.unintended(path, "the resources of " + describe(node));
        }
    }

    private static void refuseFatalMix(GresConf before, GresConf after, String node, String name) {
        after.fatalMix(node, name).ifPresent(mix -> {
            String summary = "slurmd on " + describe(node) + " would exit, since " + name + " would have " + mix;
            String remedy =
                    "give the type, file and count that fit the other records, or remove those with state: absent";
            throw before.recordsOf(node, name).stream()
                    .findFirst()
                    .map(record -> record.statement().refuse(summary, remedy))
                    .orElseGet(() -> new InputException(summary, remedy));
        });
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
