package org.woolyprovision.slurm.edit;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.slurm.config.Definition;
import org.woolyprovision.slurm.config.NodeLine;
import org.woolyprovision.slurm.hostlist.Hostlist;
import org.woolyprovision.slurm.syntax.Entry;
import org.woolyprovision.slurm.syntax.Line;
import org.woolyprovision.slurm.syntax.Rewrite;
import org.woolyprovision.slurm.syntax.Statement;

/**
 * Writes edited node lines, and splits those of which only some nodes change. The nodes join a like line nearby if there
 * is one, so that editing a range node by node ends with one line.
 */
final class NodeLines {
    private final Map<Statement, Integer> blocks = new HashMap<>();
    private final Map<Likeness, List<NodeLine>> joinable = new HashMap<>();
    private final Map<Likeness, Map<String, NodeLine>> byName = new HashMap<>();
    private final Map<Statement, Joined> joined = new HashMap<>();
    private final Rewrite rewrite;

    /** A block is an unbroken run of node lines, so its lines share their file, defaults and heading. */
    private record Likeness(@Nullable Integer block, Set<String> addressKeys, List<String> entries) {}

    private record Joined(NodeLine line, List<NodeLine> others) {}

    /** {@code changing} are the lines that are to be written, which no node may join. */
    NodeLines(List<NodeLine> lines, Set<Statement> changing, Rewrite rewrite) {
        this.rewrite = rewrite;
        int block = 0;
        Statement previous = null;
        for (NodeLine line : lines) {
            Statement statement = line.definition().statement();
            block += previous != null && statement.follows(previous) ? 0 : 1;
            previous = statement;
            blocks.put(statement, block);
            if (!changing.contains(statement) && !statement.line().hasComment()) {
                joinable.computeIfAbsent(likeness(line, statement.line()), key -> new ArrayList<>())
                        .add(line);
            }
        }
    }

    /** A line that the site wrote goes only if it continues a range, as the last part of a split line does. */
    void replace(NodeLine line, Line edited) {
        Statement statement = line.definition().statement();
        Optional<NodeLine> range = joinable.isEmpty() || edited.hasComment()
                ? Optional.empty()
                : rangeContinuedBy(line, likeness(line, edited));
        range.ifPresent(like -> join(like, line));
        rewrite.replace(statement, range.isPresent() ? List.of() : List.of(edited));
    }

    void split(NodeLine line, Set<String> chosen, Function<Definition, Line> edit) {
        Statement statement = line.definition().statement();
        Line rest = line.only(node -> !chosen.contains(node)).definition().line();
        NodeLine part = line.only(chosen::contains);
        Line changed = edit.apply(part.definition());
        List<NodeLine> alike = joinable.get(likeness(line, changed));
        if (alike != null) {
            join(alike.get(0), part);
            rewrite.replace(statement, List.of(rest));
        } else if (chosen.contains(line.names().get(0))) {
            rewrite.replace(statement, List.of(changed, rest.withoutComments()));
        } else {
            rewrite.replace(statement, List.of(rest, changed.withoutComments()));
        }
    }

    void finish() {
        joined.forEach((statement, group) -> rewrite.replace(
                statement,
                List.of(group.line().with(group.others()).definition().line())));
    }

    private Optional<NodeLine> rangeContinuedBy(NodeLine line, Likeness likeness) {
        Map<String, NodeLine> owners = byName.computeIfAbsent(likeness, key -> {
            Map<String, NodeLine> found = new HashMap<>();
            joinable.getOrDefault(key, List.of()).forEach(like -> like.names().forEach(name -> found.put(name, like)));
            return found;
        });
        return line.names().stream()
                .flatMap(name -> Hostlist.neighbours(name).stream())
                .map(owners::get)
                .filter(like ->
                        like != null && like.names().size() + line.names().size() > 2)
                .findFirst();
    }

    private void join(NodeLine like, NodeLine part) {
        joined.computeIfAbsent(like.definition().statement(), key -> new Joined(like, new ArrayList<>()))
                .others()
                .add(part);
    }

    private Likeness likeness(NodeLine origin, Line line) {
        Set<String> addressKeys = origin.addresses().keySet();
        List<String> entries = new ArrayList<>();
        for (Entry entry : line.entries().subList(1, line.entries().size())) {
            if (!origin.isAddress(entry)) {
                entries.add(entry.key());
                entries.add(entry.value());
            }
        }
        return new Likeness(blocks.get(origin.definition().statement()), addressKeys, entries);
    }
}
