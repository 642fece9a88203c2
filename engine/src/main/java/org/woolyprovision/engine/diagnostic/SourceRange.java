package org.woolyprovision.engine.diagnostic;

/**
 * A stretch of one line in a file that the user wrote.
 *
 * @param file the name to show, or a flag such as {@code -e}
 * @param line from 1
 * @param column from 1
 * @param length how many characters to underline
 * @param text the whole line; empty where it must not be shown
 */
public record SourceRange(String file, int line, int column, int length, String text) {

    /** The same place without the line's text, for lines that may hold a secret. */
    public SourceRange withoutText() {
        return new SourceRange(file, line, column, length, "");
    }

    @Override
    public String toString() {
        return file + ":" + line + ":" + column;
    }
}
