package org.woolyprovision.engine.rollback;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.woolyprovision.engine.host.change.Diffs;
import org.woolyprovision.engine.plan.Content;

/** Takes one change out of a text that has been edited since. */
final class Merge {
    private Merge() {}

    /** Empty if the edit touches a line of the change, or the files are not text. */
    static Optional<Content> without(Content before, Content after, Content now) {
        List<String> base = Diffs.lines(after.bytes());
        List<String> old = Diffs.lines(before.bytes());
        List<String> current = Diffs.lines(now.bytes());
        if (Stream.of(base, old, current).flatMap(List::stream).anyMatch(line -> line.indexOf('\0') >= 0)) {
            return Optional.empty();
        }
        List<Edit> edits = Stream.concat(edits(base, old), edits(base, current))
                .distinct()
                .sorted(Comparator.comparingInt(Edit::from).thenComparingInt(Edit::to))
                .toList();
        List<String> merged = new ArrayList<>();
        int done = 0;
        for (int i = 0; i < edits.size(); i++) {
            Edit edit = edits.get(i);
            if (i > 0 && edits.get(i - 1).clashesWith(edit)) {
                return Optional.empty();
            }
            merged.addAll(base.subList(done, edit.from()));
            merged.addAll(edit.lines());
            done = edit.to();
        }
        merged.addAll(base.subList(done, base.size()));
        // The old file's last line may have had no ending, and be the last no longer.
        String ending = base.stream().anyMatch(line -> line.endsWith("\r\n")) ? "\r\n" : "\n";
        String text = IntStream.range(0, merged.size())
                .mapToObj(i ->
                        merged.get(i).endsWith("\n") || i == merged.size() - 1 ? merged.get(i) : merged.get(i) + ending)
                .collect(Collectors.joining());
        return Optional.of(Content.of(text.getBytes(ISO_8859_1)));
    }

    /** The lines from {@code from} up to {@code to} give way to {@code lines}. */
    private record Edit(int from, int to, List<String> lines) {
        // Of two insertions in one place, nobody can say which comes first, or whether one stands for the other.
        boolean clashesWith(Edit next) {
            return next.from < to || (from == to && next.from == from && next.to == to);
        }
    }

    private static Stream<Edit> edits(List<String> base, List<String> other) {
        return Diffs.patch(base, other).getDeltas().stream()
                .map(delta -> new Edit(
                        delta.getSource().getPosition(),
                        delta.getSource().getPosition() + delta.getSource().size(),
                        delta.getTarget().getLines()));
    }
}
