package org.woolyprovision.engine.host.change;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.algorithm.DiffAlgorithmListener;
import com.github.difflib.patch.ChangeDelta;
import com.github.difflib.patch.Chunk;
import com.github.difflib.patch.Patch;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.secret.Secrets;

/** Unified diffs, worked out once for each pair of checksums. */
public final class Diffs {
    public static final long LARGEST_FILE = 2 << 20;

    private static final int CONTEXT_LINES = 3;
    private static final int MOST_LINES = 50_000;
    /** The search for the shortest diff takes time that grows with the square of the lines that differ. */
    private static final int MOST_EDITS_SEARCHED = 4_000;

    private final Map<String, Diff> known = new ConcurrentHashMap<>();

    /** @param note why there are no hunks */
    public record Diff(String hunks, Optional<String> note) {
        static Diff omitted(String what, long oldSize, long newSize) {
            return new Diff("", Optional.of(what + ", " + oldSize + " -> " + newSize + " bytes"));
        }
    }

    public Diff between(Content before, Content after) {
        if (Secrets.isFile(before.sha256()) || Secrets.isFile(after.sha256())) {
            return Diff.omitted("from an encrypted file", before.size(), after.size());
        }
        return known.computeIfAbsent(before.sha256() + after.sha256(), key -> compute(before.bytes(), after.bytes()));
    }

    private static Diff compute(byte[] before, byte[] after) {
        List<String> oldLines = lines(before);
        List<String> newLines = lines(after);
        if (Stream.concat(oldLines.stream(), newLines.stream()).anyMatch(line -> line.indexOf('\0') >= 0)) {
            return Diff.omitted("binary", before.length, after.length);
        }
        if (Math.max(oldLines.size(), newLines.size()) > MOST_LINES) {
            return Diff.omitted("too large to show", before.length, after.length);
        }
        Patch<String> patch = patch(oldLines, newLines);
        String hunks = UnifiedDiffUtils.generateUnifiedDiff("", "", oldLines, patch, CONTEXT_LINES).stream()
                .skip(2)
                .map(line -> line.startsWith("@@") ? header(line) : shown(line))
                .collect(Collectors.joining());
        return new Diff(hunks, Optional.empty());
    }

    /** The shortest edit, or where that is too long to find, all lines out and all lines in. */
    public static Patch<String> patch(List<String> oldLines, List<String> newLines) {
        try {
            return DiffUtils.diff(oldLines, newLines, new SearchLimit());
        } catch (CancellationException e) {
            Patch<String> whole = new Patch<>();
            whole.addDelta(new ChangeDelta<>(new Chunk<>(0, oldLines), new Chunk<>(0, newLines)));
            return whole;
        }
    }

    private static final class SearchLimit implements DiffAlgorithmListener {
        @Override
        public void diffStart() {}

        @Override
        public void diffStep(int edits, int most) {
            if (edits > MOST_EDITS_SEARCHED) {
                throw new CancellationException();
            }
        }

        @Override
        public void diffEnd() {}
    }

    /** One character for each byte, so that every difference counts; each line keeps its ending. */
    public static List<String> lines(byte[] bytes) {
        return bytes.length == 0 ? List.of() : List.of(new String(bytes, StandardCharsets.ISO_8859_1).split("(?<=\n)"));
    }

    /** An empty side starts at line 0, where the library says 1. */
    private static String header(String line) {
        return line.replace("-1,0 ", "-0,0 ").replace("+1,0 ", "+0,0 ") + "\n";
    }

    private static String shown(String line) {
        String text;
        try {
            text = UTF_8.newDecoder()
                    .decode(StandardCharsets.ISO_8859_1.encode(line))
                    .toString();
        } catch (CharacterCodingException e) {
            text = line.chars()
                    .mapToObj(code -> code < 0x80 ? Character.toString(code) : String.format("\\x%02x", code))
                    .collect(Collectors.joining());
        }
        return text.endsWith("\n") ? text : text + "\n\\ No newline at end of file\n";
    }
}
