package org.woolyprovision.engine.expression;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Python's operations on strings, which count code points. */
final class Strings {
    private static final Pattern LINE_BREAK =
            Pattern.compile("\\r\\n|[\\n\\r\\x0b\\f\\x1c-\\x1e\\x85\\x{2028}\\x{2029}]");

    private Strings() {}

    static int length(String text) {
        return text.codePointCount(0, text.length());
    }

    static boolean isSpace(int character) {
        return Character.isWhitespace(character) || Character.isSpaceChar(character) || character == 0x85;
    }

    /** Removes any of {@code characters}, or white space if that is null, from the chosen ends. */
    static String strip(String text, @Nullable Object characters, boolean leading, boolean trailing) {
        String set = characters == null ? null : Types.string(characters, "the characters to strip");
        int start = 0;
        int end = text.length();
        while (leading && start < end && isAmong(text.codePointAt(start), set)) {
            start = text.offsetByCodePoints(start, 1);
        }
        while (trailing && start < end && isAmong(text.codePointBefore(end), set)) {
            end = text.offsetByCodePoints(end, -1);
        }
        return text.substring(start, end);
    }

    private static boolean isAmong(int character, @Nullable String set) {
        return set == null ? isSpace(character) : set.indexOf(character) >= 0;
    }

    static String capitalize(String text) {
        int split = text.isEmpty() ? 0 : text.offsetByCodePoints(0, 1);
        return text.substring(0, split).toUpperCase(Locale.ROOT)
                + text.substring(split).toLowerCase(Locale.ROOT);
    }

    /** Replaces the first {@code count} occurrences, or all if that is negative. */
    static String replace(String text, String old, String replacement, long count) {
        StringBuilder replaced = new StringBuilder();
        Matcher matcher = Pattern.compile(old, Pattern.LITERAL).matcher(text);
        for (long done = 0; done != count && matcher.find(); done++) {
            matcher.appendReplacement(replaced, Matcher.quoteReplacement(replacement));
            Limits.characters(replaced.length());
        }
        return matcher.appendTail(replaced).toString();
    }

    /** Splits at most {@code most} times if that is not negative; without a separator, at runs of white space. */
    static List<String> split(String text, @Nullable String separator, long most) {
        if (separator != null) {
            int limit = most < 0 ? -1 : (int) Math.min(most, text.length()) + 1;
            return new ArrayList<>(List.of(text.split(Pattern.quote(separator), limit)));
        }
        List<String> words = new ArrayList<>();
        int position = 0;
        while (position < text.length()) {
            int end = position;
            while (end < text.length() && !isSpace(text.charAt(end))) {
                end++;
            }
            if (end > position) {
                end = words.size() == most ? text.length() : end;
                words.add(text.substring(position, end));
            }
            position = end + 1;
        }
        return words;
    }

    static List<String> lines(String text, boolean keepEnds) {
        List<String> lines = new ArrayList<>();
        int start = 0;
        for (Matcher end = LINE_BREAK.matcher(text); end.find(); start = end.end()) {
            lines.add(text.substring(start, keepEnds ? end.end() : end.start()));
        }
        if (start < text.length()) {
            lines.add(text.substring(start));
        }
        return lines;
    }

    /** As many of {@code fill} as bring {@code text} to {@code width}. */
    static String padding(String text, long width, String fill) {
        return fill.repeat(Limits.characters((double) width - length(text)));
    }

    static String center(String text, long width, String fill) {
        int missing = padding(text, width, " ").length();
        int before = missing / 2 + (int) (missing & width & 1);
        return fill.repeat(before) + text + fill.repeat(missing - before);
    }

    static String reverse(String text) {
        return new StringBuilder(text).reverse().toString();
    }
}
