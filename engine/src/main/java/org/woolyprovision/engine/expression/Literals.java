package org.woolyprovision.engine.expression;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.woolyprovision.engine.diagnostic.InputException;

/** The values of string and number literals, by Python's rules. */
final class Literals {
    private static final Pattern ESCAPE = Pattern.compile(
            "(?s)\\\\(?:([0-7]{1,3})|(x\\p{XDigit}{2}|u\\p{XDigit}{4}|U00(?:0\\p{XDigit}|10)\\p{XDigit}{4})|(.))");

    private Literals() {}

    static String unescape(String body) {
        return ESCAPE.matcher(body).replaceAll(escape -> {
            if (escape.group(3) != null) {
                return Matcher.quoteReplacement(letterEscape(escape.group(3)));
            }
            int codePoint = escape.group(1) != null
                    ? Integer.parseInt(escape.group(1), 8)
                    : Integer.parseInt(escape.group(2).substring(1), 16);
            return Matcher.quoteReplacement(Character.toString(codePoint));
        });
    }

    private static String letterEscape(String letter) {
        return switch (letter) {
            case "\n" -> "";
            case "\\", "'", "\"" -> letter;
            case "a" -> "\007";
            case "b" -> "\b";
            case "f" -> "\f";
            case "n" -> "\n";
            case "r" -> "\r";
            case "t" -> "\t";
            case "v" -> "\013";
            case "x", "u", "U", "N" ->
                throw new InputException("bad escape \\" + letter + " in a string", "write \\\\ for a backslash");
            default -> "\\" + letter;
        };
    }

    static Object number(String literal) {
        String digits = literal.replace("_", "").toLowerCase(Locale.ROOT);
        if (!digits.startsWith("0x") && (digits.contains(".") || digits.contains("e"))) {
            return Double.parseDouble(digits);
        }
        Long whole = NumberText.whole(digits, 0);
        if (whole == null) {
            throw new InputException(
                    "a number cannot start with 0", "put a file mode in quotes, or write an octal number as 0o644");
        }
        return whole;
    }
}
