package org.woolyprovision.engine.expression;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.InputException;

/** Equality, order and membership, by Python's rules. */
final class Comparison {
    private static final String OPERAND = "an operand";

    private Comparison() {}

    static boolean holds(@Nullable Object left, String operator, @Nullable Object right) {
        return switch (operator) {
            case "==" -> equal(left, right);
            case "!=" -> !equal(left, right);
            case "in" -> contains(right, left);
            case "not in" -> !contains(right, left);
            default -> satisfies(order(left, right), operator) && !isNan(left) && !isNan(right);
        };
    }

    /** Whether the result of a comparator satisfies {@code operator}. */
    static boolean satisfies(int order, String operator) {
        return switch (operator) {
            case "==" -> order == 0;
            case "!=" -> order != 0;
            case "<" -> order < 0;
            case "<=" -> order <= 0;
            case ">" -> order > 0;
            default -> order >= 0;
        };
    }

    static boolean equal(@Nullable Object left, @Nullable Object right) {
        Undefined.require(left);
        Undefined.require(right);
        if (Types.isNumber(left) && Types.isNumber(right)) {
            return order(left, right) == 0 && !isNan(left);
        } else if (left instanceof List<?> first && right instanceof List<?> second) {
            return areAlikeLists(left, right)
                    && first.size() == second.size()
                    && IntStream.range(0, first.size()).allMatch(index -> equal(first.get(index), second.get(index)));
        } else if (left instanceof Map<?, ?> first && right instanceof Map<?, ?> second) {
            return first.size() == second.size()
                    && first.keySet().stream()
                            .allMatch(key -> second.containsKey(key) && equal(first.get(key), second.get(key)));
        }
        return !(left instanceof Map) && Objects.equals(left, right);
    }

    static int order(@Nullable Object left, @Nullable Object right) {
        if (Types.isWhole(left) && Types.isWhole(right)) {
            return Long.compare(Types.whole(left, OPERAND), Types.whole(right, OPERAND));
        } else if (Types.isNumber(left) && Types.isNumber(right)) {
            double first = Types.real(left, OPERAND);
            double second = Types.real(right, OPERAND);
            return Double.isFinite(first) && Double.isFinite(second)
                    ? exact(left).compareTo(exact(right))
                    : Double.compare(first, second);
        } else if (left instanceof String first && right instanceof String second) {
            return Arrays.compare(
                    first.codePoints().toArray(), second.codePoints().toArray());
        } else if (left instanceof List<?> first && right instanceof List<?> second && areAlikeLists(left, right)) {
            for (int index = 0; index < Math.min(first.size(), second.size()); index++) {
                if (!equal(first.get(index), second.get(index))) {
                    return order(first.get(index), second.get(index));
                }
            }
            return Integer.compare(first.size(), second.size());
        }
        Duration later = Times.between(left, right);
        if (later != null) {
            return later.compareTo(Duration.ZERO);
        }
        throw new InputException(
                "cannot compare " + Types.describe(left) + " with " + Types.describe(right),
                "make both the same type, with \"| int\" or \"| string\"; for versions use \"is version\"");
    }

    static boolean contains(@Nullable Object container, @Nullable Object member) {
        if (container instanceof String text) {
            return text.contains(Types.string(member, "what is looked for in a string"));
        } else if (container instanceof Map<?, ?> map) {
            if (member instanceof List || member instanceof Map) {
                throw Types.mismatch("what is looked for in a mapping", "a key", member);
            }
            return Types.isKey(member) && map.containsKey(Types.key(member));
        }
        return Types.items(container, "what is searched").stream().anyMatch(item -> equal(item, member));
    }

    static boolean areAlikeLists(@Nullable Object left, @Nullable Object right) {
        return left instanceof List
                && right instanceof List
                && (left instanceof Internal.Tuple) == (right instanceof Internal.Tuple);
    }

    /** A stand-in for {@code value} in a Java set: two are equal when the values are. */
    static @Nullable Object identity(@Nullable Object value) {
        if (Types.isNumber(value) && Double.isFinite(Types.real(value, OPERAND))) {
            return exact(value).stripTrailingZeros();
        } else if (value instanceof List<?> list) {
            List<Object> items = new ArrayList<>(List.of(value instanceof Internal.Tuple));
            list.forEach(item -> items.add(identity(item)));
            return items;
        } else if (value instanceof Map<?, ?> map) {
            Map<Object, Object> entries = new HashMap<>();
            map.forEach((key, item) -> entries.put(key, identity(item)));
            return entries;
        }
        return Undefined.require(value);
    }

    private static BigDecimal exact(@Nullable Object number) {
        return Types.isWhole(number)
                ? BigDecimal.valueOf(Types.whole(number, OPERAND))
                : new BigDecimal(Types.real(number, OPERAND));
    }

    private static boolean isNan(@Nullable Object value) {
        return value instanceof Double number && number.isNaN();
    }
}
