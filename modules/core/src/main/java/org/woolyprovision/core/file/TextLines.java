package org.woolyprovision.core.file;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.woolyprovision.engine.plan.Content;

/**
 * A file's lines as {@link ByteText}, for editing. To callers every line ending is {@code \n} and there is no byte
 * order mark; in the file, lines that are not edited keep theirs and new ones get those of their neighbours.
 */
final class TextLines {
    private static final String MARK = ByteText.of("\uFEFF");
    private static final Pattern AFTER_NEWLINE = Pattern.compile("(?<=\n)");
    private static final Pattern BARE_NEWLINE = Pattern.compile("(?<!\r)\n");

    private final String mark;
    private final List<String> lines;

    TextLines(byte[] bytes) {
        String text = ByteText.of(bytes);
        mark = text.startsWith(MARK) ? MARK : "";
        lines = new ArrayList<>(split(text.substring(mark.length())));
    }

    private static List<String> split(String text) {
        return text.isEmpty() ? List.of() : List.of(AFTER_NEWLINE.split(text));
    }

    int size() {
        return lines.size();
    }

    /** A line with its ending, if it has one. */
    String get(int index) {
        return lines.get(index).replace("\r\n", "\n");
    }

    /** A line without its ending. */
    String bare(int index) {
        String line = get(index);
        return line.endsWith("\n") ? line.substring(0, line.length() - 1) : line;
    }

    /** The indexes of the lines that pass {@code test}. */
    List<Integer> find(IntPredicate test) {
        return IntStream.range(0, size()).filter(test).boxed().toList();
    }

    String whole() {
        return String.join("", lines).replace("\r\n", "\n");
    }

    /** Puts {@code text}, which is empty or whole lines, in place of the lines from {@code from} up to {@code to}. */
    void replace(int from, int to, String text) {
        List<String> old = lines.subList(from, to);
        if (String.join("", old).replace("\r\n", "\n").equals(text)) {
            return;
        }
        String ending = endingNear(from < to ? from : from - 1);
        old.clear();
        if (!text.isEmpty() && from > 0 && !lines.get(from - 1).endsWith("\n")) {
            lines.set(from - 1, lines.get(from - 1) + ending);
        }
        lines.addAll(from, split(BARE_NEWLINE.matcher(text).replaceAll(ending)));
    }

    void insert(int index, String text) {
        replace(index, index, text);
    }

    private String endingNear(int index) {
        int lastEnded = lines.isEmpty() || lines.get(size() - 1).endsWith("\n") ? size() - 1 : size() - 2;
        return lastEnded >= 0
                        && lines.get(Math.max(0, Math.min(index, lastEnded))).endsWith("\r\n")
                ? "\r\n"
                : "\n";
    }

    Content content() {
        return Content.of(ByteText.bytes(mark + String.join("", lines)));
    }
}
