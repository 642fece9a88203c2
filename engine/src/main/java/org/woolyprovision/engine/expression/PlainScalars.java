package org.woolyprovision.engine.expression;

import java.math.BigInteger;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.text.Numerals;

/** What an unquoted value means in YAML 1.1 as Ansible reads it, where {@code y} and {@code 1e3} are text. */
public final class PlainScalars {
    private static final String TOO_LARGE = "this number does not fit in 64 bits";
    private static final Set<String> NULL = Set.of("", "~", "null", "Null", "NULL");
    private static final Set<String> TRUE = Set.of("yes", "Yes", "YES", "true", "True", "TRUE", "on", "On", "ON");
    private static final Set<String> FALSE = Set.of("no", "No", "NO", "false", "False", "FALSE", "off", "Off", "OFF");
    private static final Pattern INTEGER = Pattern.compile(
            "[-+]?(0b_*[01][01_]*|0[0-7_]*|0x_*\\p{XDigit}[\\p{XDigit}_]*|[1-9][0-9_]*(:[0-5]?[0-9])*+)");
    private static final Pattern FLOAT =
            Pattern.compile("([-+]?[0-9][0-9_]*\\.[0-9_]*|\\.[0-9][0-9_]*)([eE][-+][0-9]+)?"
                    + "|[-+]?[0-9][0-9_]*(:[0-5]?[0-9])++\\.[0-9_]*");
    private static final Pattern INFINITY = Pattern.compile("[-+]?\\.(inf|Inf|INF)");
    private static final Set<String> NOT_A_NUMBER = Set.of(".nan", ".NaN", ".NAN");
    private static final Pattern TIMESTAMP = Pattern.compile("\\d{4}-\\d\\d?-\\d\\d?([Tt]|[ \\t]+)\\d\\d?:\\d\\d:\\d\\d"
            + "(\\.\\d*)?([ \\t]*(Z|[-+]\\d\\d?(:\\d\\d)?))?");

    private PlainScalars() {}

    /** Whether {@code text} is still text without quotes. */
    static boolean isText(String text) {
        return Stream.of(NULL, TRUE, FALSE, NOT_A_NUMBER).noneMatch(words -> words.contains(text))
                && Stream.of(INTEGER, FLOAT, INFINITY, TIMESTAMP)
                        .noneMatch(form -> form.matcher(text).matches());
    }

    public static @Nullable Object valueOf(String text, SourceRange range) {
        if (NULL.contains(text)) {
            return null;
        }
        if (TRUE.contains(text) || FALSE.contains(text)) {
            return TRUE.contains(text);
        }
        if ("0123456789+-.".indexOf(text.charAt(0)) < 0) {
            return text;
        }
        boolean negative = text.startsWith("-");
        String digits = text.substring(negative || text.startsWith("+") ? 1 : 0).replace("_", "");
        if (INTEGER.matcher(text).matches()) {
            if (Numerals.isTooLong(text)) {
                throw needsQuotes(TOO_LARGE, range);
            }
            BigInteger number = negative ? integer(digits).negate() : integer(digits);
            if (number.bitLength() >= Long.SIZE) {
                throw needsQuotes(TOO_LARGE, range);
            }
            return number.longValue();
        }
        if (FLOAT.matcher(text).matches()) {
            return negative ? -fraction(digits) : fraction(digits);
        }
        if (INFINITY.matcher(text).matches()) {
            return negative ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
        }
        if (TIMESTAMP.matcher(text).matches()) {
            // Ansible would print it in another form than the one written.
            throw needsQuotes("YAML timestamps are not supported", range);
        }
        return NOT_A_NUMBER.contains(text) ? Double.NaN : text;
    }

    private static BigInteger integer(String digits) {
        if (digits.startsWith("0b") || digits.startsWith("0x")) {
            return new BigInteger(digits.substring(2), digits.startsWith("0b") ? 2 : 16);
        }
        if (digits.startsWith("0")) {
            return new BigInteger(digits, 8);
        }
        BigInteger number = BigInteger.ZERO;
        for (String place : digits.split(":")) {
            number = number.multiply(BigInteger.valueOf(60)).add(new BigInteger(place));
        }
        return number;
    }

    private static double fraction(String digits) {
        double number = 0;
        for (String place : digits.split(":")) {
            number = number * 60 + Double.parseDouble(place);
        }
        return number;
    }

    private static InputException needsQuotes(String summary, SourceRange range) {
        return new InputException(Diagnostic.of(summary).at(range).withRemedy("put it in quotes to keep it as text"));
    }
}
