package org.woolyprovision.slurm.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.woolyprovision.engine.diagnostic.InputException;

/** One line with its continuations, comments and line ending. An edit gives a new line, and keeps all other bytes. */
public final class Line {
    private static final Pattern INCLUDE = Pattern.compile("(?i)include\\s++(\\S++)");

    private final String raw;
    private final List<Entry> entries;
    private final Optional<String> include;
    private final OptionalInt unreadable;

    Line(String raw) {
        this.raw = raw;
        String seen = new LineText(raw).seen();
        List<Entry> found = new ArrayList<>();
        Matcher directive = INCLUDE.matcher(seen);
        this.include = directive.lookingAt() ? Optional.of(directive.group(1)) : Optional.empty();
        int offset = include.isPresent() ? directive.end() : 0;
        Entry next = include.isEmpty() ? Entry.at(seen, offset) : null;
        while (next != null) {
            found.add(next);
            offset = next.end();
            next = Entry.at(seen, offset);
        }
        offset = LineText.afterSpaces(seen, offset);
        this.entries = List.copyOf(found);
        this.unreadable = offset < seen.length() ? OptionalInt.of(offset) : OptionalInt.empty();
    }

    /** A new line, which gets its line ending from the file that it joins. */
    public static Line of(String key, String value) {
        return new Line(key + "=" + written(value, false));
    }

    public String raw() {
        return raw;
    }

    public List<Entry> entries() {
        return entries;
    }

    Optional<String> include() {
        return include;
    }

    /** Where text starts that is no {@code Key=value}. */
    OptionalInt unreadable() {
        return unreadable;
    }

    public boolean startsWith(String key) {
        return !entries.isEmpty() && entries.get(0).is(key);
    }

    /** The value of the first entry: the nodes of a node line, the name of a partition, or a lone setting. */
    public String subject() {
        return entries.get(0).value();
    }

    /** The entry that counts, which is the last. */
    public Optional<Entry> entry(String key) {
        for (int i = entries.size() - 1; i >= 0; i--) {
            if (entries.get(i).is(key)) {
                return Optional.of(entries.get(i));
            }
        }
        return Optional.empty();
    }

    public Optional<String> value(String key) {
        return entry(key).map(Entry::value);
    }

    /** Changes the value that counts, or adds the key at the end. */
    public Line with(String key, String value) {
        LineText text = new LineText(raw);
        Entry old = entry(key).orElse(null);
        if (old == null) {
            int end = entries.get(entries.size() - 1).end();
            return new Line(text.replace(end, end, " " + key + "=" + written(value, false)));
        }
        String whole = written(value, old.quoted());
        if (whole.startsWith("\"") != old.quoted()) {
            return new Line(text.replace(old.valueStart(), old.end(), whole));
        }
        // Only the part that differs is replaced, so that a list that runs over several rows keeps its layout.
        String was = old.value();
        int shorter = Math.min(was.length(), value.length());
        int head = 0;
        while (head < shorter && was.charAt(head) == value.charAt(head)) {
            head++;
        }
        int tail = 0;
        while (tail < shorter - head
                && was.charAt(was.length() - 1 - tail) == value.charAt(value.length() - 1 - tail)) {
            tail++;
        }
        int start = old.valueStart() + (old.quoted() ? 1 : 0);
        String middle = escaped(value.substring(head, value.length() - tail));
        return new Line(text.replace(start + head, start + was.length() - tail, middle));
    }

    public Line withFirst(String key, String value) {
        int place = new LineText(raw).placeOf(entries.get(0).start());
        return new Line(raw.substring(0, place) + key + "=" + written(value, false) + " " + raw.substring(place));
    }

    /** Takes out every entry of a key, with the space before it. */
    public Line without(String key) {
        LineText text = new LineText(raw);
        Line result = this;
        for (int i = entries.size() - 1; i >= 0; i--) {
            if (entries.get(i).is(key)) {
                int from = i == 0 ? 0 : entries.get(i - 1).end();
                result = new Line(text.replace(from, entries.get(i).end(), ""));
                text = new LineText(result.raw);
            }
        }
        return result;
    }

    public boolean hasComment() {
        return raw.indexOf('#') >= 0 && !comments().isEmpty();
    }

    /** The line's comments, each as a line of its own. */
    List<Line> comments() {
        List<Line> comments = new ArrayList<>();
        for (int start = 0; start < raw.length(); start = LineText.nextRow(raw, start)) {
            String comment = raw.substring(LineText.codeEnd(raw, start), LineText.nextRow(raw, start));
            if (!comment.isEmpty()) {
                comments.add(new Line(comment));
            }
        }
        return comments;
    }

    public Line withoutComments() {
        StringBuilder code = new StringBuilder();
        for (int start = 0; start < raw.length(); start = LineText.nextRow(raw, start)) {
            String row = raw.substring(start, LineText.nextRow(raw, start));
            int end = LineText.codeEnd(row, 0);
            if (end < row.length()) {
                String ending = row.endsWith("\r\n") ? "\r\n" : row.endsWith("\n") ? "\n" : "";
                row = row.substring(0, end).stripTrailing() + ending;
            }
            code.append(row);
        }
        return new Line(code.toString());
    }

    /** The written line, ended so that another can follow. Only the last line of a file can lack that. */
    String closed(String lineEnding) {
        String ended = raw.endsWith("\n") ? raw : raw + lineEnding;
        int lastRow = ended.lastIndexOf('\n', ended.length() - 2) + 1;
        return LineText.continuation(ended, lastRow) >= 0 ? ended + lineEnding : ended;
    }

    private static String written(String value, boolean keepQuotes) {
        if (value.chars().anyMatch(character -> character == '"' || (character < ' ' && character != '\t'))) {
            throw new InputException(
                    "a value in Slurm's files cannot hold a double quote, a line break or a control character",
                    "take it out of \"" + value.replaceAll("\\p{Cntrl}", "?") + "\"");
        }
        boolean quotes = keepQuotes || value.isEmpty() || value.contains(" ") || value.contains("\t");
        return quotes ? '"' + escaped(value) + '"' : escaped(value);
    }

    private static String escaped(String text) {
        return text.replace("\\", "\\\\").replace("#", "\\#");
    }
}
