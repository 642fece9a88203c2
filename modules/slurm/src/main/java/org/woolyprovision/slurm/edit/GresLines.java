package org.woolyprovision.slurm.edit;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.woolyprovision.slurm.config.GresConf;
import org.woolyprovision.slurm.config.GresRecord;
import org.woolyprovision.slurm.hostlist.Hostlist;
import org.woolyprovision.slurm.syntax.Line;
import org.woolyprovision.slurm.syntax.Rewrite;
import org.woolyprovision.slurm.syntax.Statement;

/**
 * Moves nodes between one resource's lines in {@code gres.conf}, so that like nodes end up on one line. Each node's
 * records keep their order, which numbers its devices.
 */
final class GresLines {
    private static final int END = Integer.MAX_VALUE;

    private final Set<String> allNodes;
    private final List<Statement> statements = new ArrayList<>();
    private final Map<Statement, Slot> originals = new HashMap<>();
    private final NavigableMap<Place, Slot> slots = new TreeMap<>();
    private final Map<Map<String, String>, NavigableMap<Place, Slot>> byMeaning = new HashMap<>();

    /** Under the statement with this index. Its own line has the rank 0. */
    private record Place(int index, int rank) implements Comparable<Place> {
        @Override
        public int compareTo(Place other) {
            return index != other.index ? Integer.compare(index, other.index) : Integer.compare(rank, other.rank);
        }
    }

    /** A line, and the nodes that it is to name. */
    private record Slot(Place place, Line line, Set<String> nodes) {}

    /**
     * What becomes of some nodes that read the same records.
     *
     * @param records all of theirs with this name
     * @param replaced the lines in place of those records that change
     */
    record Move(Set<String> nodes, List<Statement> records, Map<Statement, List<Line>> replaced, List<Line> added) {}

    /** {@code allNodes} are the readers of a line without {@code NodeName}. */
    GresLines(GresConf conf, String name, Set<String> allNodes) {
        this.allNodes = allNodes;
        for (GresRecord record : conf.records()) {
            if (record.is(name) && !originals.containsKey(record.statement())) {
                Set<String> nodes = new HashSet<>(record.nodes().orElse(List.of()));
                originals.put(record.statement(), new Slot(new Place(statements.size(), 0), record.line(), nodes));
                statements.add(record.statement());
            }
        }
    }

    void make(List<Move> moves, Rewrite rewrite) {
        Set<Statement> left = new HashSet<>();
        for (Move move : moves) {
            for (Statement statement : move.replaced().keySet()) {
                Set<String> nodes = original(statement).nodes();
                if (left.add(statement) && !statement.line().startsWith("NodeName")) {
                    nodes.addAll(allNodes);
                }
                move.nodes().forEach(nodes::remove);
            }
        }
        statements.stream()
                .map(this::original)
                .filter(slot -> !slot.nodes().isEmpty())
                .forEach(this::open);
        moves.forEach(this::place);
        for (Slot slot : slots.values()) {
            Line line = naming(slot.line(), slot.nodes());
            int index = slot.place().index();
            if (slot.place().rank() == 0) {
                rewrite.replace(statements.get(index), List.of(line));
            } else {
                rewrite.insert(index == END ? Optional.empty() : Optional.of(statements.get(index)), line);
            }
        }
        left.stream()
                .filter(statement -> !slots.containsKey(original(statement).place()))
                .forEach(rewrite::delete);
    }

    private void place(Move move) {
        Place last = new Place(-1, 0);
        for (int i = 0; i < move.records().size(); i++) {
            Statement statement = move.records().get(i);
            Place home = original(statement).place();
            Place next = i + 1 < move.records().size()
                    ? original(move.records().get(i + 1)).place()
                    : new Place(END, END);
            if (!move.replaced().containsKey(statement)) {
                last = home;
            }
            for (Line line : move.replaced().getOrDefault(statement, List.of())) {
                boolean vacant = !slots.containsKey(home) && home.compareTo(last) > 0;
                Optional<Slot> like = vacant && line.hasComment() ? Optional.empty() : like(line, last, next);
                Place free = vacant ? home : under(Math.max(home.index(), last.index()));
                last = join(like, new Slot(free, vacant ? line : line.withoutComments(), new HashSet<>()), move);
            }
        }
        for (Line line : move.added()) {
            last = join(like(line, last, new Place(END, END)), new Slot(under(END), line, new HashSet<>()), move);
        }
    }

    private Place under(int index) {
        return new Place(index, slots.size() + 1);
    }

    private Optional<Slot> like(Line line, Place after, Place before) {
        return Optional.ofNullable(byMeaning.get(GresRecord.meaningOf(line)))
                .map(alike -> alike.higherEntry(after))
                .map(Map.Entry::getValue)
                .filter(slot -> slot.place().compareTo(before) < 0);
    }

    private Place join(Optional<Slot> like, Slot otherwise, Move move) {
        Slot slot = like.orElseGet(() -> open(otherwise));
        slot.nodes().addAll(move.nodes());
        return slot.place();
    }

    private Slot open(Slot slot) {
        slots.put(slot.place(), slot);
        byMeaning
                .computeIfAbsent(GresRecord.meaningOf(slot.line()), meaning -> new TreeMap<>())
                .put(slot.place(), slot);
        return slot;
    }

    private Slot original(Statement statement) {
        return Objects.requireNonNull(originals.get(statement));
    }

    private static Line naming(Line line, Set<String> nodes) {
        if (!line.startsWith("NodeName")) {
            return line.withFirst("NodeName", Hostlist.compress(nodes));
        }
        return new HashSet<>(Hostlist.expand(line.subject())).equals(nodes)
                ? line
                : line.with("NodeName", Hostlist.compressLike(line.subject(), Hostlist.sorted(nodes, name -> name)));
    }
}
