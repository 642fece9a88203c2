package org.woolyprovision.engine.expression;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.InputException;

/** Python's {@code "{}".format(value)}. */
final class BraceFormat {
    private static final Pattern FIELD =
            Pattern.compile("\\{\\{|}}|\\{(\\w*)((?:\\[[^]]++])*+)(?:!([rs]))?(?::([^{}]*))?}|[{}]");
    private static final Pattern SPECIFICATION = Pattern.compile(
            "(?:(?<fill>.)?(?<align>[<>^=]))?(?<sign>[-+ ]?)(?<mark>#(?=.*[boxX]))?(?<zero>0?)(?<width>\\d{0,6})(?<comma>,?)(?:\\.(?<precision>\\d{1,4}))?(?<type>[sdboxXeEfFgG%]?)");

    private static final Pattern STEP = Pattern.compile("\\[([^]]+)]");

    private BraceFormat() {}

    static String apply(String format, List<Object> positional, Map<String, Object> named) {
        AtomicInteger next = new AtomicInteger();
        return FIELD.matcher(format).replaceAll(field -> {
            String name = field.group(1);
            if (name == null) {
                if (field.group().length() == 1) {
                    throw unsupported("with this \"" + field.group() + "\"");
                }
                return field.group().substring(1);
            }
            Object key = name.isEmpty()
                    ? (Object) next.getAndIncrement()
                    : name.matches("\\d{1,9}") ? (Object) Integer.valueOf(name) : name;
            Object value = Access.item(key instanceof String ? named : positional, key);
            for (MatchResult step : STEP.matcher(field.group(2)).results().toList()) {
                String part = step.group(1);
                value = Access.item(value, part.matches("\\d{1,9}") ? (Object) Long.valueOf(part) : part);
            }
            if (value instanceof Undefined) {
                throw new InputException(
                        "the format has no value for " + field.group(), "give one value for each field");
            } else if (field.group(3) != null) {
                value = field.group(3).equals("r") ? PythonText.of(value) : Values.text(value);
            }
            String specification = Objects.requireNonNullElse(field.group(4), "");
            return Matcher.quoteReplacement(specification.isEmpty() ? Values.text(value) : write(specification, value));
        });
    }

    private static String write(String specification, @Nullable Object value) {
        Matcher match = SPECIFICATION.matcher(specification);
        if (!match.matches()) {
            throw unsupported("\"" + specification + "\"");
        }
        boolean isNumber = Types.isNumber(value);
        boolean zeros = !match.group("zero").isEmpty();
        Field field = new Field(
                Objects.requireNonNullElse(match.group("fill"), zeros ? "0" : " "),
                match.group("align") != null ? match.group("align").charAt(0) : !isNumber ? '<' : zeros ? '=' : '>',
                match.group("sign").replace("-", ""),
                Integer.parseInt("0" + match.group("width")),
                !match.group("comma").isEmpty(),
                match.group("precision") == null ? -1 : Integer.parseInt(match.group("precision")));
        String usual = !isNumber ? "s" : Types.isWhole(value) ? "d" : "r";
        char type = (match.group("type") + usual).charAt(0);
        if ((field.precision() >= 0 && "rdboxX".indexOf(type) >= 0)
                || (field.thousands() && (zeros || "sboxX".indexOf(type) >= 0))) {
            throw unsupported("\"" + specification + "\" for " + Types.describe(value));
        }
        String what = "the value for {:" + specification + "}";
        return switch (type) {
            case 's' -> field.text(Types.string(value, what));
            case 'd', 'b', 'o', 'x', 'X' -> field.whole(Types.whole(value, what), type, match.group("mark") != null);
            default -> field.real(Types.real(value, what), type);
        };
    }

    private static InputException unsupported(String what) {
        return new InputException(
                "a format " + what + " is not supported",
                "use fields such as {}, {0}, {name}, {:>8} or {:.2f}, and double a brace that stands for itself");
    }
}
