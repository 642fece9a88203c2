package org.woolyprovision.engine.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Quotes words so that a POSIX shell reads them back unchanged, and splits a line as one would. */
public final class ShellWords {
    private static final Pattern PLAIN = Pattern.compile("[A-Za-z0-9_@%+=:,./-]+");

    private ShellWords() {}

    public static String quote(String word) {
        return PLAIN.matcher(word).matches() ? word : "'" + word.replace("'", "'\"'\"'") + "'";
    }

    /** Splits at blanks, with a shell's quotes and backslashes; refuses with {@link IllegalArgumentException}. */
    public static List<String> split(String line) {
        List<String> words = new ArrayList<>();
        StringBuilder word = new StringBuilder();
        boolean started = false;
        char quote = 0;
        for (int i = 0; i < line.length(); i++) {
            char character = line.charAt(i);
            if (quote == 0 && " \t\r\n".indexOf(character) >= 0) {
                if (started) {
                    words.add(word.toString());
                }
                word.setLength(0);
                started = false;
                continue;
            }
            started = true;
            if (character == '\\' && quote != '\'') {
                if (++i == line.length()) {
                    throw new IllegalArgumentException("it ends in a backslash");
                }
                char escaped = line.charAt(i);
                word.append(quote == 0 || escaped == '"' || escaped == '\\' ? "" : "\\")
                        .append(escaped);
            } else if (quote == 0 && (character == '"' || character == '\'')) {
                quote = character;
            } else if (quote != 0 && character == quote) {
                quote = 0;
            } else {
                word.append(character);
            }
        }
        if (quote != 0) {
            throw new IllegalArgumentException("it has a " + quote + " that is never closed");
        }
        if (started) {
            words.add(word.toString());
        }
        return List.copyOf(words);
    }

    public static String join(List<String> words) {
        return words.stream().map(ShellWords::quote).collect(Collectors.joining(" "));
    }
}
