package org.woolyprovision.slurm.syntax;

/** What Slurm sees of a line, with the place of each character in what was written. */
final class LineText {
    private final String raw;
    private final String seen;
    private final int[] places;

    LineText(String raw) {
        this.raw = raw;
        this.places = new int[raw.length()];
        if (raw.indexOf('\\') < 0 && raw.indexOf('#') < 0) {
            for (int i = 0; i < places.length; i++) {
                places[i] = i;
            }
            this.seen = raw;
            return;
        }
        StringBuilder text = new StringBuilder();
        for (int start = 0; start < raw.length(); start = nextRow(raw, start)) {
            int continuation = continuation(raw, start);
            int end = continuation >= 0 ? continuation : codeEnd(raw, start);
            for (int i = start; i < end; i += raw.charAt(i) == '\\' ? 2 : 1) {
                places[text.length()] = i;
                text.append(raw.charAt(raw.charAt(i) == '\\' ? i + 1 : i));
            }
        }
        this.seen = text.toString();
    }

    String seen() {
        return seen;
    }

    int placeOf(int offset) {
        return places[offset];
    }

    /** The written line with a stretch replaced. Comments inside the stretch stay. */
    String replace(int from, int to, String written) {
        int start = (from < to || from == 0) ? places[from] : endOf(from - 1);
        int end = from < to ? endOf(to - 1) : start;
        StringBuilder result = new StringBuilder().append(raw, 0, start).append(written);
        for (int i = from + 1; i < to; i++) {
            String between = raw.substring(endOf(i - 1), places[i]);
            if (between.contains("#")) {
                result.append(between);
            }
        }
        return result.append(raw, end, raw.length()).toString();
    }

    private int endOf(int offset) {
        return places[offset] + (raw.charAt(places[offset]) == '\\' ? 2 : 1);
    }

    /** The start of the row after the one at {@code start}. A line is one row, or more if it is continued. */
    static int nextRow(String text, int start) {
        int newline = text.indexOf('\n', start);
        return newline < 0 ? text.length() : newline + 1;
    }

    /** Where the row's comment starts, or else where the row ends. A quote does not protect a {@code #}. */
    static int codeEnd(String text, int start) {
        int end = nextRow(text, start);
        for (int i = start; i < end; i += text.charAt(i) == '\\' ? 2 : 1) {
            if (text.charAt(i) == '#') {
                return i;
            }
        }
        return end;
    }

    /** The place of the backslash that continues the row, or -1. */
    static int continuation(String text, int start) {
        int end = codeEnd(text, start);
        while (end > start && isSpace(text.charAt(end - 1))) {
            end--;
        }
        int first = end;
        while (first > start && text.charAt(first - 1) == '\\') {
            first--;
        }
        return (end - first) % 2 == 1 ? end - 1 : -1;
    }

    static int afterSpaces(String text, int start) {
        int end = start;
        while (end < text.length() && isSpace(text.charAt(end))) {
            end++;
        }
        return end;
    }

    static boolean isSpace(char character) {
        return character == ' ' || (character >= '\t' && character <= '\r');
    }
}
