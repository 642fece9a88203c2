package org.woolyprovision.slurm.version;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A release of Slurm, such as 24.11. Patch levels change none of the rules that we follow. */
public record SlurmVersion(int year, int month) implements Comparable<SlurmVersion> {
    private static final Pattern FORM = Pattern.compile("(?:slurm\\S* )?([0-9]{2})\\.([0-9]{2})(?:[.-]\\S*)?");

    /** Reads {@code 24.11}, {@code 24.11.5}, or what {@code scontrol --version} prints. */
    public static Optional<SlurmVersion> find(String text) {
        Matcher found = FORM.matcher(text.strip());
        return found.matches()
                ? Optional.of(new SlurmVersion(Integer.parseInt(found.group(1)), Integer.parseInt(found.group(2))))
                : Optional.empty();
    }

    public static SlurmVersion parse(String text) {
        return find(text)
                .orElseThrow(() -> new IllegalArgumentException(
                        "\"" + text + "\" is not a Slurm version; write it as \"22.05\" or \"24.11.5\""));
    }

    public boolean isAtLeast(int otherYear, int otherMonth) {
        return compareTo(new SlurmVersion(otherYear, otherMonth)) >= 0;
    }

    /** Whether {@code scontrol reconfigure} picks up {@code GresTypes} and node lines; before, daemons must restart. */
    public boolean reconfiguresFully() {
        return isAtLeast(24, 11);
    }

    /** Whether a relative {@code Include} starts from the main file's folder, and not from the including file's. */
    public boolean includesFromMainFolder() {
        return isAtLeast(23, 2);
    }

    public boolean allowsTextAfterBracket() {
        return isAtLeast(23, 11);
    }

    public String defaultSelectType() {
        return isAtLeast(23, 11) ? "select/cons_tres" : "select/linear";
    }

    @Override
    public int compareTo(SlurmVersion other) {
        return year != other.year ? Integer.compare(year, other.year) : Integer.compare(month, other.month);
    }

    @Override
    public String toString() {
        return String.format(Locale.ROOT, "%02d.%02d", year, month);
    }
}
