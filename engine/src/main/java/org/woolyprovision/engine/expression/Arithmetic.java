package org.woolyprovision.engine.expression;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.InputException;

/** The operators that compute, by Python's rules. Integers have 64 bits, and going beyond is an error. */
final class Arithmetic {
    private static final String OPERAND = "an operand";

    private Arithmetic() {}

    static Object signed(String sign, @Nullable Object value) {
        if (!Types.isNumber(value)) {
            throw Types.mismatch("what follows \"" + sign + "\"", "a number", value);
        }
        return apply(value, "*", sign.equals("-") ? -1L : 1L);
    }

    static Object apply(@Nullable Object left, String operator, @Nullable Object right) {
        if (operator.equals("~")) {
            return join(Values.text(Undefined.printable(left)), Values.text(Undefined.printable(right)));
        } else if (Types.isWhole(left) && Types.isWhole(right)) {
            return whole(Types.whole(left, OPERAND), operator, Types.whole(right, OPERAND));
        } else if (Types.isNumber(left) && Types.isNumber(right)) {
            return real(Types.real(left, OPERAND), operator, Types.real(right, OPERAND));
        } else if (operator.equals("%") && left instanceof String format) {
            return PercentFormat.apply(format, Undefined.require(right));
        } else if (operator.equals("+") && left instanceof String first && right instanceof String second) {
            return join(first, second);
        } else if (operator.equals("+") && Comparison.areAlikeLists(left, right)) {
            List<Object> both = new ArrayList<>(Types.items(left, OPERAND));
            both.addAll(Types.items(right, OPERAND));
            Limits.items(both.size());
            return like(left, both);
        } else if (operator.equals("*") && Types.isWhole(left) && (right instanceof String || right instanceof List)) {
            return repeat(right, Types.whole(left, OPERAND));
        } else if (operator.equals("*") && Types.isWhole(right) && (left instanceof String || left instanceof List)) {
            return repeat(left, Types.whole(right, OPERAND));
        }
        Object time = Times.apply(left, operator, right);
        if (time != null) {
            return time;
        }
        throw new InputException(
                "cannot apply \"" + operator + "\" to " + Types.describe(left) + " and " + Types.describe(right),
                "make a number with \"| int\" or \"| float\", or join text with \"~\"");
    }

    private static String join(String first, String second) {
        Limits.characters((double) first.length() + second.length());
        return first + second;
    }

    private static Object repeat(Object sequence, long times) {
        int count = (int) Math.max(0, Math.min(times, Integer.MAX_VALUE));
        if (sequence instanceof String text) {
            Limits.characters((double) text.length() * count);
            return text.repeat(count);
        }
        List<?> items = Types.items(sequence, OPERAND);
        int total = Limits.items((double) items.size() * count);
        List<Object> repeated = new ArrayList<>(total);
        while (repeated.size() < total) {
            repeated.addAll(items);
        }
        return like(sequence, repeated);
    }

    private static Object like(@Nullable Object model, List<Object> items) {
        return model instanceof Internal.Tuple ? new Internal.Tuple(items) : new Internal.OwnList(items);
    }

    private static Object whole(long left, String operator, long right) {
        if (operator.equals("/") || (operator.equals("**") && right < 0)) {
            return real((double) left, operator, (double) right);
        }
        requireDivisor(operator, (double) right);
        try {
            return switch (operator) {
                case "+" -> Math.addExact(left, right);
                case "-" -> Math.subtractExact(left, right);
                case "*" -> Math.multiplyExact(left, right);
                case "//" -> right == -1 ? Math.negateExact(left) : Math.floorDiv(left, right);
                case "%" -> Math.floorMod(left, right);
                // Past 64 only 0, 1 and -1 still fit, and for them the exponent's parity is all that counts.
                default ->
                    BigInteger.valueOf(left)
                            .pow((int) Math.min(right, 64 + right % 2))
                            .longValueExact();
            };
        } catch (ArithmeticException e) {
            throw Types.overflow();
        }
    }

    private static double real(double left, String operator, double right) {
        requireDivisor(operator, right);
        return switch (operator) {
            case "+" -> left + right;
            case "-" -> left - right;
            case "*" -> left * right;
            case "/" -> left / right;
            case "//" -> Math.rint((left - modulo(left, right)) / right);
            case "%" -> modulo(left, right);
            default -> power(left, right);
        };
    }

    private static double modulo(double left, double right) {
        double remainder = left % right;
        if (remainder == 0) {
            return Math.copySign(0, right);
        }
        return (remainder < 0) == (right < 0) ? remainder : remainder + right;
    }

    private static double power(double base, double exponent) {
        double result = Math.pow(base, exponent);
        if (!Double.isFinite(result)) {
            throw new InputException("this power is not a finite real number", "check the base and the exponent");
        }
        return result;
    }

    private static void requireDivisor(String operator, double divisor) {
        if (divisor == 0 && (operator.equals("/") || operator.equals("//") || operator.equals("%"))) {
            throw new InputException("division by zero", "check the divisor first, as in \"a / b if b else 0\"");
        }
    }
}
