package org.woolyprovision.engine.expression;

import org.woolyprovision.engine.diagnostic.InputException;

/** Text that counts how often a matcher reads it, which is the only way to stop one that backtracks without end. */
final class MeteredText implements CharSequence {
    private static final long READS = 1_000_000_000;
    private static final long MORE_FOR_EACH_CHARACTER = 100;

    private final String text;
    private long left;

    MeteredText(String text) {
        this.text = text;
        this.left = READS + MORE_FOR_EACH_CHARACTER * text.length();
    }

    @Override
    public char charAt(int index) {
        if (--left < 0) {
            throw new InputException(
                    "the regular expression takes more than " + READS + " steps on this text",
                    "anchor it with ^, and avoid repeats that can match the same text, as in (a+)+ or .*.*");
        }
        return text.charAt(index);
    }

    @Override
    public int length() {
        return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
        return text.substring(start, end);
    }

    @Override
    public String toString() {
        return text;
    }
}
