package org.woolyprovision.engine.connect;

import java.util.List;
import java.util.Locale;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.shell.ShellWords;

/**
 * The text of a variable or an ssh option.
 *
 * @param origin how a message names it, such as {@code ansible_port} or {@code Port in ansible_ssh_common_args}
 */
record Setting(String origin, String value) {

    int number(int least, int most) {
        String digits = value.strip();
        if (digits.matches("[0-9]{1,9}") && Integer.parseInt(digits) >= least && Integer.parseInt(digits) <= most) {
            return Integer.parseInt(digits);
        }
        throw wrong("use a whole number from " + least + " to " + most);
    }

    boolean isOn() {
        return switch (lowerCase()) {
            case "yes", "true", "on", "y", "t", "1" -> true;
            case "no", "false", "off", "n", "f", "0" -> false;
            default -> throw wrong("use yes or no");
        };
    }

    /** The value's words, for an option whose value may be quoted or a list. */
    List<String> words() {
        List<String> words = split();
        if (words.isEmpty()) {
            throw wrong("give it a value");
        }
        return words;
    }

    /** The error leaves the value out, since a line of ssh options may hold a secret. */
    List<String> split() {
        try {
            return ShellWords.split(value);
        } catch (IllegalArgumentException e) {
            throw new InputException(origin + " cannot be read: " + e.getMessage(), "correct its quoting");
        }
    }

    Setting oneWord() {
        if (words().size() > 1) {
            throw wrong("give one value; put double quotes around one that has blanks");
        }
        return new Setting(origin, words().get(0));
    }

    String lowerCase() {
        return value.strip().toLowerCase(Locale.ROOT);
    }

    InputException wrong(String remedy) {
        return new InputException(origin + " cannot be \"" + value + "\"", remedy);
    }
}
