package org.woolyprovision.engine.text;

import java.math.BigDecimal;

/** Java takes minutes to read a number of a million digits. Python refuses past the same length as here. */
public final class Numerals {
    private static final int LONGEST = 4300;

    private Numerals() {}

    public static boolean isTooLong(String numeral) {
        return numeral.length() > LONGEST;
    }

    /** Blanks round it do not count. Refuses with {@link NumberFormatException}. */
    public static BigDecimal decimal(String text) {
        String numeral = text.strip();
        if (isTooLong(numeral)) {
            throw new NumberFormatException("it has too many digits");
        }
        return new BigDecimal(numeral);
    }
}
