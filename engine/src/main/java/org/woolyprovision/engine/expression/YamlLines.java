package org.woolyprovision.engine.expression;

/** The YAML that has been written, and where on its last line the writing stands. */
final class YamlLines {
    private final StringBuilder text = new StringBuilder();
    private final long width;
    private int column;
    private boolean spaced = true;
    private boolean onlyIndented = true;

    YamlLines(long width) {
        this.width = width;
    }

    String text() {
        return text.toString();
    }

    boolean isFull() {
        return column > width;
    }

    /** Whether the line holds nothing but blanks and bullets. */
    boolean atLineStart() {
        return onlyIndented;
    }

    void put(String piece) {
        Limits.characters(text.append(piece).length());
        column += Strings.length(piece);
        spaced = false;
        onlyIndented = false;
    }

    /** Puts a blank first, if there is none. */
    void word(String piece) {
        put(spaced ? piece : " " + piece);
    }

    void opening(String bracket) {
        word(bracket);
        spaced = true;
    }

    /** A mark after which a nested collection may start on the same line. */
    void bullet(String mark) {
        boolean before = onlyIndented;
        word(mark);
        onlyIndented = before;
    }

    void newLine() {
        text.append('\n');
        column = 0;
        spaced = true;
        onlyIndented = true;
    }

    /** Goes to {@code margin}, on a new line unless this one has not reached it. */
    void indent(int margin) {
        if (!onlyIndented || column > margin || (column == margin && !spaced)) {
            newLine();
        }
        put(" ".repeat(margin - column));
        spaced = true;
        onlyIndented = true;
    }
}
