package org.woolyprovision.cli.terminal;

import java.util.ArrayList;
import java.util.List;

/** One line of output. All that goes into it is escaped, so no text can end it early or colour it. */
public final class Line {
    public static final Line EMPTY = new Line("", "");

    private static final int MOST_LINES = 100_000;

    private final String plain;
    private final String coloured;

    private Line(String plain, String coloured) {
        this.plain = plain;
        this.coloured = coloured;
    }

    public static Line of(String text) {
        return EMPTY.then(text);
    }

    public static Line of(Style style, String text) {
        return EMPTY.then(style, text);
    }

    public Line then(String text) {
        return then(Style.PLAIN, text);
    }

    public Line then(Style style, String text) {
        String safe = SafeText.escape(text);
        return new Line(plain.concat(safe), coloured.concat(style.paint(safe)));
    }

    /** Adds text of several lines: its first goes on this line, and the rest below, indented by {@code indent}. */
    public List<Line> thenHanging(int indent, String text) {
        List<Line> lines = new ArrayList<>();
        String[] parts = text.stripTrailing().split("\r?\n", MOST_LINES + 1);
        if (parts.length > MOST_LINES) {
            parts[MOST_LINES] = "[the lines after the first " + MOST_LINES + " are left out]";
        }
        for (String part : parts) {
            lines.add(lines.isEmpty() ? then(part) : part.isEmpty() ? EMPTY : of(" ".repeat(indent) + part));
        }
        return lines;
    }

    public int width() {
        return SafeText.width(plain);
    }

    String render(boolean colour) {
        return colour ? coloured : plain;
    }

    @Override
    public String toString() {
        return plain;
    }
}
