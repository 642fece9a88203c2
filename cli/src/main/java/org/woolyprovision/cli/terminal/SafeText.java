package org.woolyprovision.cli.terminal;

import java.util.Locale;

/** Keeps text from hosts and users from acting on a terminal. */
public final class SafeText {
    private static final String ELLIPSIS = "...";

    private SafeText() {}

    /** Spells out line breaks, control characters, and invisible marks such as those that reverse text. Tabs stay. */
    public static String escape(String text) {
        if (isPrintableAscii(text) || text.codePoints().noneMatch(SafeText::acts)) {
            return text;
        }
        StringBuilder safe = new StringBuilder();
        text.codePoints()
                .forEach(character -> safe.append(acts(character) ? spelt(character) : Character.toString(character)));
        return safe.toString();
    }

    /** How many columns escaped text without tabs takes. */
    public static int width(String text) {
        return text.codePoints().map(SafeText::columns).sum();
    }

    /** Shortens escaped text without tabs to at most {@code room} columns. */
    public static String cut(String text, int room) {
        if (width(text) <= room) {
            return text;
        }
        int left = room - ELLIPSIS.length();
        int end = 0;
        while (end < text.length() && columns(text.codePointAt(end)) <= left) {
            left -= columns(text.codePointAt(end));
            end = text.offsetByCodePoints(end, 1);
        }
        return room < ELLIPSIS.length() ? "" : text.substring(0, end) + ELLIPSIS;
    }

    private static boolean isPrintableAscii(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) < ' ' || text.charAt(i) > '~') {
                return false;
            }
        }
        return true;
    }

    private static boolean acts(int character) {
        return switch (Character.getType(character)) {
            case Character.CONTROL -> character != '\t';
            case Character.FORMAT, Character.LINE_SEPARATOR, Character.PARAGRAPH_SEPARATOR, Character.SURROGATE -> true;
            default -> false;
        };
    }

    private static String spelt(int character) {
        if (character == '\n' || character == '\r') {
            return character == '\n' ? "\\n" : "\\r";
        }
        String form = character <= 0xff ? "\\x%02x" : character <= 0xffff ? "\\u%04x" : "\\U%08x";
        return String.format(Locale.ROOT, form, character);
    }

    /** East Asian scripts and emoji take two columns; accents take none. */
    private static int columns(int character) {
        int type = Character.getType(character);
        if (type == Character.NON_SPACING_MARK || type == Character.ENCLOSING_MARK) {
            return 0;
        }
        boolean wide = (character >= 0x1100 && character <= 0x115f)
                || (character >= 0x2e80 && character <= 0xa4cf)
                || (character >= 0xac00 && character <= 0xd7a3)
                || (character >= 0xf900 && character <= 0xfaff)
                || (character >= 0xff00 && character <= 0xff60)
                || (character >= 0x1f300 && character <= 0x1faff)
                || (character >= 0x20000 && character <= 0x3ffff);
        return wide ? 2 : 1;
    }
}
