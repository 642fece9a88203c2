package org.woolyprovision.slurm.syntax;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One {@code Key=value}. Offsets count in the text that Slurm sees, without comments, escapes and continuations.
 *
 * @param valueStart at the opening quote, if there is one
 */
public record Entry(String key, String value, int start, int valueStart, int end) {

    /** The entry that follows an offset, if one does. A regular expression here takes most of a large file's time. */
    static @Nullable Entry at(String text, int offset) {
        int start = LineText.afterSpaces(text, offset);
        int keyEnd = start;
        while (keyEnd < text.length() && isKeyCharacter(text.charAt(keyEnd))) {
            keyEnd++;
        }
        int sign = LineText.afterSpaces(text, keyEnd);
        sign += sign < text.length() && "-*+/".indexOf(text.charAt(sign)) >= 0 ? 1 : 0;
        int valueStart = LineText.afterSpaces(text, sign + 1);
        if (keyEnd == start || !text.startsWith("=", sign) || valueStart >= text.length()) {
            return null;
        }
        String key = text.substring(start, keyEnd);
        int quote = text.charAt(valueStart) == '"' ? text.indexOf('"', valueStart + 1) : -1;
        if (quote >= 0 && (quote + 1 == text.length() || LineText.isSpace(text.charAt(quote + 1)))) {
            return new Entry(key, text.substring(valueStart + 1, quote), start, valueStart, quote + 1);
        }
        int end = valueStart;
        while (end < text.length() && !LineText.isSpace(text.charAt(end))) {
            end++;
        }
        return new Entry(key, text.substring(valueStart, end), start, valueStart, end);
    }

    private static boolean isKeyCharacter(char character) {
        return character < 0x80 && (Character.isLetterOrDigit(character) || character == '_' || character == '.');
    }

    public boolean is(String name) {
        return key.equalsIgnoreCase(name);
    }

    public String lowerCaseKey() {
        return key.toLowerCase(Locale.ROOT);
    }

    boolean quoted() {
        return end - valueStart > value.length();
    }
}
