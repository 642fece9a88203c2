package org.woolyprovision.engine.expression;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.InputException;

/** Writes values as Python's {@code repr} does. */
final class PythonText {
    private PythonText() {}

    static String of(@Nullable Object value) {
        if (Undefined.require(value) == null) {
            return "None";
        } else if (value instanceof Boolean flag) {
            return flag ? "True" : "False";
        } else if (value instanceof Number number && !Types.isWhole(number)) {
            return real(number.doubleValue());
        } else if (value instanceof String text) {
            return quoted(text);
        } else if (value instanceof List<?> list) {
            String items = Limits.join(list.stream().map(PythonText::of), ", ");
            return value instanceof Internal.Tuple ? "(" + items + (list.size() == 1 ? ",)" : ")") : "[" + items + "]";
        } else if (value instanceof Map<?, ?> map) {
            return "{"
                    + Limits.join(
                            map.entrySet().stream()
                                    .map(entry -> of(Keys.value(entry.getKey())) + ": " + of(entry.getValue())),
                            ", ")
                    + "}";

        } else if (value == Values.OMIT) {
            throw new InputException("\"omit\" cannot be part of a text", "use it as the whole value of an argument");
        }
        return String.valueOf(value);
    }

    static String real(double value) {
        if (!Double.isFinite(value)) {
            return Double.isNaN(value) ? "nan" : value > 0 ? "inf" : "-inf";
        } else if (value == 0) {
            return Double.toString(value);
        }
        BigDecimal shortest = shortest(Math.abs(value));
        int exponent = exponent(shortest);
        String sign = value < 0 ? "-" : "";
        if (exponent < -4 || exponent >= 16) {
            return sign
                    + shortest.movePointLeft(exponent).stripTrailingZeros().toPlainString()
                    + exponentText(exponent);
        }
        return sign + shortest.toPlainString() + (shortest.scale() > 0 ? "" : ".0");
    }

    /** The power of ten of the first digit. */
    static int exponent(BigDecimal value) {
        return value.signum() == 0 ? 0 : value.precision() - value.scale() - 1;
    }

    static String exponentText(int exponent) {
        return String.format(Locale.ROOT, "e%+03d", exponent);
    }

    /** The fewest digits that read back as {@code value}; before Java 19, Double.toString sometimes gives more. */
    private static BigDecimal shortest(double value) {
        BigDecimal exact = new BigDecimal(value);
        for (int digits = 1; ; digits++) {
            BigDecimal rounded = exact.round(new MathContext(digits, RoundingMode.HALF_EVEN));
            if (Double.parseDouble(rounded.toString()) == value) {
                return rounded.stripTrailingZeros();
            }
        }
    }

    private static String quoted(String text) {
        char quote = text.contains("'") && !text.contains("\"") ? '"' : '\'';
        StringBuilder quoted = new StringBuilder().append(quote);
        text.codePoints().forEach(character -> quoted.append(escaped(character, quote)));
        return quoted.append(quote).toString();
    }

    private static String escaped(int character, char quote) {
        int named = "\n\r\t\\".indexOf(character);
        if (named >= 0 || character == quote) {
            return "\\" + (named >= 0 ? "nrt\\".charAt(named) : quote);
        } else if (isPrintable(character)) {
            return Character.toString(character);
        }
        return "\\"
                + String.format(
                        Locale.ROOT, character < 0x100 ? "x%02x" : character < 0x10000 ? "u%04x" : "U%08x", character);
    }

    private static boolean isPrintable(int character) {
        return switch (Character.getType(character)) {
            case Character.CONTROL,
                    Character.FORMAT,
                    Character.SURROGATE,
                    Character.PRIVATE_USE,
                    Character.UNASSIGNED -> false;
            default -> character == ' ' || !Character.isSpaceChar(character);
        };
    }
}
