package org.woolyprovision.slurm.edit;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.woolyprovision.slurm.config.GresConf;
import org.woolyprovision.slurm.config.GresRecord;
import org.woolyprovision.slurm.hostlist.Hostlist;
import org.woolyprovision.slurm.syntax.FileTree;
import org.woolyprovision.slurm.syntax.Line;
import org.woolyprovision.slurm.syntax.Rewrite;
import org.woolyprovision.slurm.syntax.Statement;

/** Moves nodes between the lines of {@code gres.conf}, so that like nodes end up on one line. */
final class GresLines {
    private final GresConf conf;
    private final String name;
    private final Rewrite rewrite;
    private final Map<Map<String, String>, Group> joinable = new HashMap<>();
    private final List<Group> groups = new ArrayList<>();

    /** A line, where it is to go, and the nodes that it is to name. */
    private record Group(Line line, Set<String> nodes, Consumer<Line> placement) {}

    /** {@code changing} are the lines that will be split or replaced, which no node may join. */
    GresLines(FileTree tree, GresConf conf, String name, Set<Statement> changing) {
        this.conf = conf;
        this.name = name;
        this.rewrite = new Rewrite(tree);
        for (GresRecord record : conf.records()) {
            if (record.name().equals(name) && record.nodes().isPresent() && !changing.contains(record.statement())) {
                open(record.line(), record.nodes().get(), line -> rewrite.replace(record.statement(), List.of(line)));
            }
        }
    }

    void replace(GresRecord record, Optional<Line> edited) {
        edited.ifPresentOrElse(
                line -> rewrite.replace(record.statement(), List.of(line)), () -> rewrite.delete(record.statement()));
    }

    /** Takes some nodes off a line, and gives them the edited line, if there is one. */
    void split(GresRecord record, List<String> readers, Set<String> moving, Optional<Line> edited) {
        Statement statement = record.statement();
        List<String> staying =
                readers.stream().filter(node -> !moving.contains(node)).toList();
        replace(record, staying.isEmpty() ? Optional.empty() : Optional.of(naming(record.line(), staying)));
        if (edited.isEmpty()) {
            return;
        }
        Line line = edited.get();
        if (staying.isEmpty()) {
            if (line.hasComment() || !join(line, moving, 1)) {
                open(line, moving, named -> rewrite.replace(statement, List.of(named)));
            }
        } else if (!join(line, moving, 1)) {
            open(line.withoutComments(), moving, named -> rewrite.insert(Optional.of(statement), named));
        }
    }

    /** Gives nodes a record that they did not have; without nodes, it is for all. */
    void add(Line line, Optional<Set<String>> nodes) {
        if (nodes.isEmpty()) {
            rewrite.insert(Optional.empty(), line);
        } else if (!join(line, nodes.get(), 0)) {
            open(line, nodes.get(), named -> rewrite.insert(Optional.empty(), named));
        }
    }

    Map<String, byte[]> contents() {
        groups.forEach(group -> group.placement().accept(naming(group.line(), group.nodes())));
        return rewrite.contents();
    }

    /** A node with further records of this name joins no other line, since their order numbers its devices. */
    private boolean join(Line line, Set<String> nodes, int recordsNow) {
        Group like = joinable.get(GresRecord.meaningOf(line));
        if (like == null
                || nodes.stream().anyMatch(node -> conf.recordsOf(node, name).size() > recordsNow)) {
            return false;
        }
        like.nodes().addAll(nodes);
        return true;
    }

    private void open(Line line, Collection<String> nodes, Consumer<Line> placement) {
        Group group = new Group(line, new HashSet<>(nodes), placement);
        groups.add(group);
        joinable.putIfAbsent(GresRecord.meaningOf(line), group);
    }

    private static Line naming(Line line, Collection<String> nodes) {
        if (!line.startsWith("NodeName")) {
            return line.withFirst("NodeName", Hostlist.compress(nodes));
        }
        return new HashSet<>(Hostlist.expand(line.subject())).equals(new HashSet<>(nodes))
                ? line
                : line.with("NodeName", Hostlist.compress(nodes));
    }
}
