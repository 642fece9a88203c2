package org.woolyprovision.engine.connect;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.shell.ShellWords;
import org.woolyprovision.engine.text.Truth;

/**
 * The text of a variable or an ssh option.
 *
 * @param origin how a message names it, such as {@code ansible_port} or {@code Port in /etc/ssh/ssh_config:12}
 */
record Setting(String origin, String value) {
    private static final Pattern SPAN = Pattern.compile("([0-9]{1,9})([smhdw]?)");
    private static final int DAY = 86_400;

    int number(int least, int most) {
        String digits = value.strip();
        if (digits.matches("[0-9]{1,9}") && Integer.parseInt(digits) >= least && Integer.parseInt(digits) <= most) {
            return Integer.parseInt(digits);
        }
        throw wrong("use a whole number from " + least + " to " + most);
    }

    /** Reads {@code 90} and {@code 1m30s} alike, and {@code none} as zero. */
    int seconds() {
        if (isNone()) {
            return 0;
        }
        long total = 0;
        for (Matcher span = SPAN.matcher(lowerCase()); span.find(); ) {
            total += Long.parseLong(span.group(1))
                    * switch (span.group(2)) {
                        case "m" -> 60;
                        case "h" -> 3600;
                        case "d" -> DAY;
                        case "w" -> 7 * DAY;
                        default -> 1;
                    };
        }
        if (!lowerCase().matches("([0-9]{1,9}[smhdw]){0,5}[0-9]{1,9}[smhdw]?") || total > DAY) {
            throw wrong("use a number of seconds up to " + DAY);
        }
        return (int) total;
    }

    boolean isOn() {
        return Truth.of(lowerCase()).orElseThrow(() -> wrong("use yes or no"));
    }

    boolean isNone() {
        return lowerCase().equals("none");
    }

    /** An option's words by OpenSSH's rules: a backslash is mostly itself, and a word may start a comment. */
    List<String> words() {
        List<String> words = new ArrayList<>();
        int next = 0;
        while (next < value.length() && value.charAt(next) != '#') {
            next = isBlank(value.charAt(next)) ? next + 1 : readWord(next, words);
        }
        if (words.isEmpty() || words.contains("")) {
            throw wrong("give it a value");
        }
        return words;
    }

    private int readWord(int start, List<String> words) {
        StringBuilder word = new StringBuilder();
        char quote = 0;
        int next = start;
        while (next < value.length() && (quote != 0 || !isBlank(value.charAt(next)))) {
            char character = value.charAt(next++);
            String escapable = quote == 0 ? "'\"\\ " : "'\"\\";
            if (character == '\\' && next < value.length() && escapable.indexOf(value.charAt(next)) >= 0) {
                word.append(value.charAt(next++));
            } else if (quote == 0 && (character == '"' || character == '\'')) {
                quote = character;
            } else if (quote != 0 && character == quote) {
                quote = 0;
            } else {
                word.append(character);
            }
        }
        if (quote != 0) {
            throw unreadable("it has a " + quote + " that is never closed");
        }
        words.add(word.toString());
        return next;
    }

    private static boolean isBlank(char character) {
        return character == ' ' || character == '\t';
    }

    /** A variable's words, as a shell would split them. */
    List<String> split() {
        try {
            return ShellWords.split(value);
        } catch (IllegalArgumentException e) {
            throw unreadable("" + e.getMessage());
        }
    }

    /** The error leaves the value out, since a line of ssh options may hold a secret. */
    private InputException unreadable(String reason) {
        return new InputException(origin + " cannot be read: " + reason, "correct its quoting");
    }

    Setting oneWord() {
        if (words().size() > 1) {
            throw wrong("give one value; put double quotes around one that has blanks");
        }
        return with(words().get(0));
    }

    /** The whole text as one word of an option. */
    Setting quoted() {
        return with('"' + value.replace("\\", "\\\\").replace("\"", "\\\"") + '"');
    }

    Setting with(String other) {
        return new Setting(origin, other);
    }

    String lowerCase() {
        return value.strip().toLowerCase(Locale.ROOT);
    }

    InputException wrong(String remedy) {
        return new InputException(origin + " cannot be \"" + value + "\"", remedy);
    }
}
