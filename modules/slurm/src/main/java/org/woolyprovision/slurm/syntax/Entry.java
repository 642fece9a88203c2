package org.woolyprovision.slurm.syntax;

import java.util.Locale;

/**
 * One {@code Key=value}. Offsets count in the text that Slurm sees, without comments, escapes and continuations.
 *
 * @param valueStart at the opening quote, if there is one
 */
public record Entry(String key, String value, int start, int valueStart, int end) {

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
