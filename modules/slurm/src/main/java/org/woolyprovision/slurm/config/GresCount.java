package org.woolyprovision.slurm.config;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A count of a generic resource, where K, M, G, T and P are powers of 1024. */
public record GresCount(long value) {
    private static final Pattern FORM = Pattern.compile("(?i)([0-9]{1,18})([KMGTP]?)");

    public static Optional<GresCount> find(String text) {
        Matcher form = FORM.matcher(text);
        if (!form.matches()) {
            return Optional.empty();
        }
        long number = Long.parseLong(form.group(1));
        int shift = form.group(2).isEmpty()
                ? 0
                : 10 * (1 + "KMGTP".indexOf(form.group(2).toUpperCase(Locale.ROOT)));
        return shift < Long.numberOfLeadingZeros(number)
                ? Optional.of(new GresCount(number << shift))
                : Optional.empty();
    }

    public static GresCount parse(String text) {
        return find(text)
                .orElseThrow(() -> new IllegalArgumentException(
                        "\"" + text + "\" is not a count; write a whole number, optionally with K, M or G"));
    }

    @Override
    public String toString() {
        return Long.toString(value);
    }
}
