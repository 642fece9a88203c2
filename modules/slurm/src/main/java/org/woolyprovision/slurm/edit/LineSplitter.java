package org.woolyprovision.slurm.edit;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.slurm.config.Definition;
import org.woolyprovision.slurm.config.NodeLine;
import org.woolyprovision.slurm.hostlist.Hostlist;
import org.woolyprovision.slurm.syntax.Line;
import org.woolyprovision.slurm.syntax.Rewrite;
import org.woolyprovision.slurm.syntax.Statement;

/**
 * Splits node lines of which only some nodes change. Those nodes join a like line nearby if there is one, so that
 * editing a range node by node does not leave a line for each.
 */
final class LineSplitter {
    private final Set<String> chosen;
    private final Function<Definition, Line> edit;
    private final Map<Statement, Integer> blocks = new HashMap<>();
    private final Map<Likeness, NodeLine> joinable = new HashMap<>();

    /** A block is an unbroken run of node lines, so its lines share their file, defaults and heading. */
    private record Likeness(@Nullable Integer block, List<String> entries) {}

    LineSplitter(List<NodeLine> lines, Set<String> chosen, Function<Definition, Line> edit) {
        this.chosen = chosen;
        this.edit = edit;
        int block = 0;
        String nextPlace = "";
        for (NodeLine line : lines) {
            Statement statement = line.definition().statement();
            block += statement.place().equals(nextPlace) ? 0 : 1;
            nextPlace = statement.path() + ":"
                    + (statement.row() + statement.line().raw().lines().count());
            blocks.put(statement, block);
            if (!line.hasAddressLists() && !statement.line().hasComment() && staysAsItIs(line)) {
                joinable.putIfAbsent(likeness(statement, statement.line()), line);
            }
        }
    }

    void split(List<NodeLine> lines, Rewrite rewrite) {
        Map<Statement, List<String>> joined = new HashMap<>();
        for (NodeLine line : lines) {
            Statement statement = line.definition().statement();
            Line rest = line.only(node -> !chosen.contains(node)).line();
            Line changed = edit.apply(line.only(chosen::contains));
            NodeLine like = line.addresses().isEmpty() ? joinable.get(likeness(statement, changed)) : null;
            if (like != null) {
                joined.computeIfAbsent(like.definition().statement(), key -> new ArrayList<>(like.names()))
                        .addAll(Hostlist.expand(changed.subject()));
                rewrite.replace(statement, List.of(rest));
            } else if (chosen.contains(line.names().get(0))) {
                rewrite.replace(statement, List.of(changed, rest.withoutComments()));
            } else {
                rewrite.replace(statement, List.of(rest, changed.withoutComments()));
            }
        }
        joined.forEach((statement, names) ->
                rewrite.replace(statement, List.of(statement.line().with("NodeName", Hostlist.compress(names)))));
    }

    private boolean staysAsItIs(NodeLine line) {
        return line.names().stream().noneMatch(chosen::contains)
                || edit.apply(line.definition())
                        .raw()
                        .equals(line.definition().line().raw());
    }

    private Likeness likeness(Statement statement, Line line) {
        return new Likeness(
                blocks.get(statement),
                line.entries().stream()
                        .skip(1)
                        .map(entry -> entry.key() + "=" + entry.value())
                        .toList());
    }
}
