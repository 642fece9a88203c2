package org.woolyprovision.engine.expression;

import org.woolyprovision.engine.diagnostic.SourceRange;

/** The text of a template, with newlines made {@code \n} as Jinja does, and where it came from. */
record Source(String text, SourceRange where, boolean isFile) {

    static Source inline(String text, SourceRange where) {
        return new Source(unixNewlines(text), where, false);
    }

    static Source file(String text, String name) {
        return new Source(unixNewlines(text), new SourceRange(name, 1, 1, 1, ""), true);
    }

    private static String unixNewlines(String text) {
        return text.replace("\r\n", "\n").replace('\r', '\n');
    }

    Span span(int start, int end) {
        return new Span(this, start, end);
    }

    /** The exact place where it can be known; YAML may have folded or unescaped a string, and then it is all of it. */
    SourceRange range(int start, int end) {
        int lineStart = text.lastIndexOf('\n', start - 1) + 1;
        int newline = text.indexOf('\n', start);
        int lineEnd = newline < 0 ? text.length() : newline;
        int length = Math.max(1, Math.min(end, lineEnd) - start);
        String line = text.substring(lineStart, lineEnd);
        if (isFile) {
            int number = 1
                    + (int) text.chars().limit(lineStart).filter(c -> c == '\n').count();
            return new SourceRange(where.file(), number, start - lineStart + 1, length, line);
        }
        int offset = lineStart == 0 && !line.isEmpty() ? where.text().indexOf(line, where.column() - 1) : -1;
        return offset < 0
                ? where
                : new SourceRange(where.file(), where.line(), offset + start + 1, length, where.text());
    }
}
