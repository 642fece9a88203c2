package org.woolyprovision.slurm.syntax;

import java.util.Optional;
import java.util.regex.Pattern;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.slurm.version.SlurmVersion;

/** A key that Slurm knows, in its usual spelling. */
public record Key(String name, Kind kind, Optional<SlurmVersion> since) {
    private static final Pattern UNBOUNDED = Pattern.compile("(?i)unlimited|infinite|");
    private static final Pattern NUMERAL = Pattern.compile("(?i)\\+?(0x[0-9a-f]{1,16}|[0-9]{1,20})k?");
    private static final Pattern LARGE = Pattern.compile("[1-9][0-9]{4,}");
    private static final Pattern YES = Pattern.compile("(?i)yes|up|true|1");
    private static final Pattern NO = Pattern.compile("(?i)no|down|false|0");

    /** What Slurm's parser demands of a value. */
    public enum Kind {
        TEXT,
        /** Text, and each further line adds a value where others would replace it. */
        REPEATED,
        SHORT,
        NUMBER,
        BOOLEAN
    }

    public static boolean isYes(String value) {
        return YES.matcher(value).matches();
    }

    public boolean sameValue(String one, String other) {
        return kind == Kind.BOOLEAN ? isYes(one) == isYes(other) : one.equals(other);
    }

    public Optional<Diagnostic> problemWith(String value) {
        boolean number =
                NUMERAL.matcher(value).matches() || UNBOUNDED.matcher(value).matches();
        return switch (kind) {
            case TEXT, REPEATED -> Optional.empty();
            case BOOLEAN -> unless(isYes(value) || NO.matcher(value).matches(), value, "YES or NO");
            case NUMBER -> unless(number, value, "a whole number with no unit, or UNLIMITED");
            case SHORT ->
                unless(
                        number && !(LARGE.matcher(value).matches() && Double.parseDouble(value) > 0xFFFF),
                        value,
                        "a whole number up to 65535, or UNLIMITED");
        };
    }

    private Optional<Diagnostic> unless(boolean valid, String value, String wanted) {
        return valid
                ? Optional.empty()
                : Optional.of(Diagnostic.of("Slurm cannot read \"" + value + "\" as a value of " + name)
                        .withRemedy("write " + wanted));
    }
}
