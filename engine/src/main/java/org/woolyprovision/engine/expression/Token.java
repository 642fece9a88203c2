package org.woolyprovision.engine.expression;

/** One word of a template. The {@code text} of a string is its value. */
record Token(Kind kind, String text, Span span) {

    enum Kind {
        TEXT,
        OUTPUT_START,
        STATEMENT_START,
        TAG_END,
        NAME,
        STRING,
        NUMBER,
        OPERATOR,
        END
    }

    /** Whether this is the given keyword or operator. */
    boolean is(String word) {
        return (kind == Kind.NAME || kind == Kind.OPERATOR) && text.equals(word);
    }

    String describe() {
        return switch (kind) {
            case END -> "the end";
            case STRING -> "a string";
            default -> "\"" + text + "\"";
        };
    }
}
