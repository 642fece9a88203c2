package org.woolyprovision.engine.expression;

import java.math.BigInteger;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.text.Numerals;

/** Reads numbers from text as Python's {@code int} and {@code float} do. Null means that the text is not a number. */
final class NumberText {
    private static final Pattern WHOLE = Pattern.compile("([-+]?)([0-9a-z]++(?:_[0-9a-z]++)*+)");
    private static final Pattern REAL =
            Pattern.compile("[-+]?(?:D\\.?(?:D)?|\\.D)(?:e[-+]?D)?".replace("D", "\\d++(?:_\\d++)*+"));
    private static final Map<String, Integer> PREFIXES = Map.of("0x", 16, "0o", 8, "0b", 2);

    private NumberText() {}

    /** With {@code base} 0, the prefix decides. */
    static @Nullable Long whole(String text, long base) {
        Matcher parts = WHOLE.matcher(text.strip().toLowerCase(Locale.ROOT));
        if (Numerals.isTooLong(text.strip()) || !parts.matches()) {
            return null;
        }
        String digits = parts.group(2).replace("_", "");
        Integer prefixed = digits.length() > 2 ? PREFIXES.get(digits.substring(0, 2)) : null;
        long radix = base == 0 ? 10 : base;
        if (prefixed != null && (base == 0 || base == prefixed.longValue())) {
            radix = prefixed;
            digits = digits.substring(2);
        } else if (base == 0 && digits.matches("0+[1-9].*")) {
            return null;
        }
        try {
            return Types.narrow(new BigInteger(parts.group(1) + digits, (int) Math.min(radix, 99)));
        } catch (NumberFormatException e) {
            return null;
        }
    }

    static @Nullable Double real(String text) {
        String lower = text.strip().toLowerCase(Locale.ROOT);
        return switch (lower) {
            case "inf", "+inf", "infinity", "+infinity" -> Double.valueOf(Double.POSITIVE_INFINITY);
            case "-inf", "-infinity" -> Double.valueOf(Double.NEGATIVE_INFINITY);
            case "nan", "+nan", "-nan" -> Double.valueOf(Double.NaN);
            default -> REAL.matcher(lower).matches() ? Double.valueOf(lower.replace("_", "")) : null;
        };
    }
}
