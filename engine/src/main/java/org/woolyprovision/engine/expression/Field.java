package org.woolyprovision.engine.expression;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;

/**
 * How one value is written, by {@code %} or by {@code .format()}.
 *
 * @param align one of {@code < > ^}, or {@code =} to fill between the sign and the digits
 * @param plus what stands before a number that is not negative
 * @param precision negative where none was given
 */
record Field(String fill, char align, String plus, int width, boolean thousands, int precision) {
    private static final int USUAL_PRECISION = 6;

    String text(String text) {
        boolean cut = precision >= 0 && precision < Strings.length(text);
        return pad("", cut ? text.substring(0, text.offsetByCodePoints(0, precision)) : text);
    }

    /** {@code type} is one of {@code d b o x X}; {@code marked} asks for a prefix such as {@code 0x}. */
    String whole(long value, char type, boolean marked) {
        int radix = type == 'b' ? 2 : type == 'o' ? 8 : type == 'd' ? 10 : 16;
        String digits = BigInteger.valueOf(value).abs().toString(radix);
        return number(
                value < 0,
                marked && type != 'd' ? "0" + type : "",
                Strings.padding(digits, precision, "0") + digits,
                type);
    }

    /** {@code type} is one of {@code e f g}, in either case, or {@code %}, or {@code r} for the shortest form. */
    String real(double value, char type) {
        double size = Math.abs(type == '%' ? value * 100 : value);
        int places = precision < 0 ? USUAL_PRECISION : precision;
        String digits;
        if (type == 'r' || !Double.isFinite(size)) {
            digits = PythonText.real(size);
        } else {
            BigDecimal exact = new BigDecimal(size);
            digits = switch (Character.toLowerCase(type)) {
                case 'e' -> scientific(exact, places);
                case 'g' -> general(exact, Math.max(1, places));
                default -> exact.setScale(places, RoundingMode.HALF_EVEN).toPlainString();
            };
        }
        return number(Double.compare(value, 0) < 0, "", type == '%' ? digits + "%" : digits, type);
    }

    private static String scientific(BigDecimal exact, int places) {
        BigDecimal rounded = exact.round(new MathContext(places + 1, RoundingMode.HALF_EVEN));
        int exponent = PythonText.exponent(rounded);
        return rounded.movePointLeft(exponent)
                        .setScale(places, RoundingMode.HALF_EVEN)
                        .toPlainString()
                + PythonText.exponentText(exponent);
    }

    private static String general(BigDecimal exact, int digits) {
        BigDecimal rounded =
                exact.round(new MathContext(digits, RoundingMode.HALF_EVEN)).stripTrailingZeros();
        int exponent = PythonText.exponent(rounded);
        return exponent < -4 || exponent >= digits
                ? scientific(rounded, rounded.precision() - 1)
                : rounded.toPlainString();
    }

    private String number(boolean negative, String prefix, String digits, char type) {
        StringBuilder grouped =
                new StringBuilder(Character.isUpperCase(type) ? digits.toUpperCase(Locale.ROOT) : digits);
        int wholeDigits = (int) digits.chars().takeWhile(Character::isDigit).count();
        for (int index = wholeDigits - 3; thousands && index > 0; index -= 3) {
            grouped.insert(index, ',');
        }
        return pad((negative ? "-" : plus) + prefix, grouped.toString());
    }

    private String pad(String sign, String body) {
        int missing = Strings.padding(sign + body, width, " ").length();
        return switch (align) {
            case '<' -> sign + body + fill.repeat(missing);
            case '^' -> fill.repeat(missing / 2) + sign + body + fill.repeat(missing - missing / 2);
            case '=' -> sign + fill.repeat(missing) + body;
            default -> fill.repeat(missing) + sign + body;
        };
    }
}
