package org.woolyprovision.engine.expression;

import java.util.Collections;
import java.util.Iterator;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.InputException;

/** Python's {@code "%s" % value}. */
final class PercentFormat {
    private static final Pattern FIELD =
            Pattern.compile("(?s)%(?:\\(([^)]*)\\))?([-+ 0#]*)(\\d{0,6})(?:\\.(\\d{0,4}))?(.?)");

    private PercentFormat() {}

    static String apply(String format, @Nullable Object arguments) {
        Iterator<?> values =
                (arguments instanceof Internal.Tuple tuple ? tuple : Collections.singletonList(arguments)).iterator();
        String result = FIELD.matcher(format).replaceAll(field -> {
            if (field.group().equals("%%")) {
                return "%";
            } else if (!field.group(5).matches("[srcdioxXeEfFgG]")
                    || field.group().matches(".*#.*[eEfFgG]")) {
                throw new InputException(
                        "the format \"" + field.group() + "\" is not supported",
                        "use %s, %r, %d, %o, %x, %e, %f or %g, and %% for a percent sign");
            } else if (field.group(1) == null && !values.hasNext()) {
                throw new InputException(
                        "the format has more fields than values", "give one value for each %, in parentheses");
            }
            Object value = field.group(1) == null ? values.next() : Access.item(arguments, field.group(1));
            return Matcher.quoteReplacement(write(field, value));
        });
        if (values.hasNext() && !(arguments instanceof Map)) {
            throw new InputException(
                    "the format has fewer fields than values", "give as many values as the format has fields");
        }
        return result;
    }

    private static String write(MatchResult match, @Nullable Object value) {
        String flags = match.group(2);
        char type = match.group(5).charAt(0);
        boolean zeros = flags.contains("0") && !flags.contains("-") && type != 's' && type != 'r';
        Field field = new Field(
                zeros ? "0" : " ",
                zeros ? '=' : flags.contains("-") ? '<' : '>',
                flags.contains("+") ? "+" : flags.contains(" ") ? " " : "",
                Integer.parseInt("0" + match.group(3)),
                false,
                match.group(4) == null ? -1 : Integer.parseInt("0" + match.group(4)));
        String what = "the value for " + match.group();
        return switch (type) {
            case 's' -> field.text(Values.text(value));
            case 'r' -> field.text(PythonText.of(value));
            case 'd', 'i' ->
                field.whole(
                        Types.isWhole(value) ? Types.whole(value, what) : Types.truncate(Types.real(value, what)),
                        'd',
                        false);
            case 'c' -> field.text(character(value, what));
            case 'o', 'x', 'X' -> field.whole(Types.whole(value, what), type, flags.contains("#"));
            default -> field.real(Types.real(value, what), type);
        };
    }

    private static String character(@Nullable Object value, String what) {
        if (value instanceof String text && Strings.length(text) == 1) {
            return text;
        }
        long code = Types.whole(value, what);
        if (code < 0 || code > Character.MAX_CODE_POINT) {
            throw new InputException(what + " is not a character's code", "check the number");
        }
        return Character.toString((int) code);
    }
}
