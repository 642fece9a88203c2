package org.woolyprovision.slurm.syntax;

import java.math.BigInteger;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.text.Numerals;
import org.woolyprovision.slurm.version.SlurmVersion;

/** A key that Slurm knows, in its usual spelling. */
public record Key(String name, Kind kind, Optional<SlurmVersion> since, Optional<SlurmVersion> goneIn) {
    private static final Pattern UNBOUNDED = Pattern.compile("(?i)unlimited|infinite|");
    private static final Pattern NUMERAL =
            Pattern.compile("(?i)\\+?(?:0x([0-9a-f]{1,16})|(0[0-7]{0,22})|([1-9][0-9]{0,19}))(k?)");
    private static final Pattern YES = Pattern.compile("(?i)yes|up|true|1");
    private static final Pattern NO = Pattern.compile("(?i)no|down|false|0");
    private static final Pattern TIME = Pattern.compile("(?i)unlimited|infinite|-1|([0-9]*-)?[0-9]*(:[0-9]*){0,2}");
    private static final Pattern SHARING = Pattern.compile("(?i)exclusive|no|(force|yes)(:.*)?");
    // Of some words, Slurm looks only at the start.
    private static final Pattern PARTITION_STATE = Pattern.compile("(?i)(up|down|drain|inactive).*");
    private static final Pattern NODE_STATE =
            Pattern.compile("(?i)unknown|down|idle|allocated|error|mixed|future|(cloud|drain|fail).*");

    /** What Slurm's parser demands of a value. */
    public enum Kind {
        TEXT,
        /** Text, and each further line adds a value where others would replace it. */
        REPEATED,
        SHORT,
        NUMBER,
        LONG,
        BOOLEAN,
        TIME,
        SHARING,
        PARTITION_STATE,
        NODE_STATE,
        /** Slurm knows the key only to say that it is gone. */
        REMOVED,
        /** As {@link #REMOVED}, but what used to be the default is ignored. */
        REMOVED_UNLESS_ONE
    }

    public static boolean isYes(String value) {
        return YES.matcher(value).matches();
    }

    public boolean sameValue(String one, String other) {
        return kind == Kind.BOOLEAN ? isYes(one) == isYes(other) : one.equals(other);
    }

    public Optional<Diagnostic> problemWith(String value) {
        return switch (kind) {
            case TEXT, REPEATED -> Optional.empty();
            case BOOLEAN -> unless(isYes(value) || NO.matcher(value).matches(), value, "YES or NO");
            case SHORT -> unless(fits(value, 16), value, "a whole number up to 65535, or UNLIMITED");
            case NUMBER -> unless(fits(value, 32), value, "a whole number up to 4294967295 with no unit, or UNLIMITED");
            case LONG -> unless(fits(value, 64), value, "a whole number with no unit, or UNLIMITED");
            case TIME ->
                unless(TIME.matcher(value).matches(), value, "minutes, [days-]hours:minutes:seconds, or UNLIMITED");
            case SHARING ->
                unless(SHARING.matcher(value).matches(), value, "NO, EXCLUSIVE, YES[:count] or FORCE[:count]");
            case PARTITION_STATE ->
                unless(PARTITION_STATE.matcher(value).matches(), value, "UP, DOWN, DRAIN or INACTIVE");
            case NODE_STATE ->
                unless(NODE_STATE.matcher(value).matches(), value, "UNKNOWN, CLOUD, FUTURE, DOWN, DRAIN or FAIL");
            case REMOVED -> removedUnless(false);
            case REMOVED_UNLESS_ONE -> removedUnless(value.equals("1"));
        };
    }

    /** Why this Slurm does not know the key. The version is asked for only if some release does not. */
    Optional<Diagnostic> problemOn(ConfSource source) {
        if (goneIn.isPresent()) {
            return removedUnless(source.version()
                    .filter(version -> version.compareTo(goneIn.get()) >= 0)
                    .isEmpty());
        }
        return since.flatMap(first -> source.version()
                .filter(version -> version.compareTo(first) < 0)
                .map(version -> Diagnostic.of(name + " needs Slurm " + first + ", and this is " + version)
                        .withRemedy("leave it out, or upgrade Slurm first")));
    }

    /** As in C, a leading 0 makes a number octal. */
    private static boolean fits(String value, int bits) {
        if (isSmallDecimal(value)) {
            return Long.SIZE - Long.numberOfLeadingZeros(Long.parseLong(value)) <= bits;
        }
        Matcher numeral = NUMERAL.matcher(value);
        if (Numerals.isTooLong(value) || !numeral.matches()) {
            return UNBOUNDED.matcher(value).matches();
        }
        BigInteger number = numeral.group(1) != null
                ? new BigInteger(numeral.group(1), 16)
                : numeral.group(2) != null ? new BigInteger(numeral.group(2), 8) : new BigInteger(numeral.group(3));
        return number.shiftLeft(numeral.group(4).isEmpty() ? 0 : 10).bitLength() <= bits;
    }

    private static boolean isSmallDecimal(String value) {
        for (int i = 0; i < value.length(); i++) {
            if (value.charAt(i) < (i == 0 ? '1' : '0') || value.charAt(i) > '9') {
                return false;
            }
        }
        return !value.isEmpty() && value.length() <= 18;
    }

    private Optional<Diagnostic> removedUnless(boolean ignored) {
        return ignored
                ? Optional.empty()
                : Optional.of(Diagnostic.of("Slurm has dropped " + name + ", and does not start with it")
                        .withRemedy("remove it"));
    }

    private Optional<Diagnostic> unless(boolean valid, String value, String wanted) {
        return valid
                ? Optional.empty()
                : Optional.of(Diagnostic.of("Slurm cannot read \"" + value + "\" as a value of " + name)
                        .withRemedy("write " + wanted));
    }
}
