package org.woolyprovision.engine.module;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.expression.Values;
import org.woolyprovision.engine.text.Numerals;
import org.woolyprovision.engine.text.Truth;

/** Ansible's conversions to text, booleans and numbers. Each refuses with {@link IllegalArgumentException}. */
final class Scalars {
    private static final int LONGEST_QUOTE = 40;

    private Scalars() {}

    static String text(Object value) {
        if (value instanceof List || value instanceof Map) {
            throw expected("text", value);
        }
        return Values.text(value);
    }

    static boolean truth(Object value) {
        return Truth.of(Values.text(value)).orElseThrow(() -> expected("true or false", value));
    }

    static long whole(Object value, long least, long most) {
        BigDecimal number = decimal(value, "a whole number");
        if (number.compareTo(BigDecimal.valueOf(least)) < 0 || number.compareTo(BigDecimal.valueOf(most)) > 0) {
            throw expected("a number from " + least + " to " + most, value);
        }
        if (number.stripTrailingZeros().scale() > 0) {
            throw expected("a whole number", value);
        }
        return number.longValue();
    }

    static BigDecimal decimal(Object value, String wanted) {
        try {
            return Numerals.decimal(Values.text(value));
        } catch (NumberFormatException e) {
            throw expected(wanted, value);
        }
    }

    static IllegalArgumentException expected(String wanted, @Nullable Object value) {
        return new IllegalArgumentException("expected " + wanted + ", not " + describe(value));
    }

    private static String describe(@Nullable Object value) {
        if (value instanceof String text) {
            return text.length() <= LONGEST_QUOTE ? '"' + text + '"' : "text";
        }
        return value instanceof List || value instanceof Map ? "a " + Values.typeName(value) : String.valueOf(value);
    }
}
