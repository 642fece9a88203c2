package org.woolyprovision.engine.expression;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.InputException;

/** Asks what a value is, and takes it as a type or fails. Messages name types and never values, which may be secret. */
final class Types {
    private Types() {}

    /** As in Python, a boolean is a number. */
    static boolean isNumber(@Nullable Object value) {
        return value instanceof Number || value instanceof Boolean;
    }

    static boolean isWhole(@Nullable Object value) {
        return isNumber(value) && !(value instanceof Double || value instanceof Float || value instanceof BigDecimal);
    }

    static boolean isTruthy(@Nullable Object value) {
        if (value instanceof Boolean flag) {
            return flag;
        } else if (value instanceof Number number) {
            return number.doubleValue() != 0;
        } else if (value instanceof String text) {
            return !text.isEmpty();
        } else if (value instanceof List<?> list) {
            return !list.isEmpty();
        } else if (value instanceof Map<?, ?> map) {
            return !map.isEmpty();
        }
        if (value instanceof Bytes bytes) {
            return !bytes.octets().isEmpty();
        }
        return !Undefined.isBlank(value) && Undefined.require(value) != null;
    }

    static long whole(@Nullable Object value, String what) {
        if (value instanceof Boolean flag) {
            return flag ? 1 : 0;
        } else if (value instanceof BigInteger big) {
            return narrow(big);
        } else if (value instanceof Number number && isWhole(number)) {
            return number.longValue();
        }
        throw mismatch(what, "an integer", value);
    }

    static double real(@Nullable Object value, String what) {
        if (value instanceof Boolean flag) {
            return flag ? 1 : 0;
        } else if (value instanceof Number number) {
            return number.doubleValue();
        }
        throw mismatch(what, "a number", value);
    }

    static long narrow(BigInteger value) {
        if (value.bitLength() >= Long.SIZE) {
            throw overflow();
        }
        return value.longValue();
    }

    /** Drops the fraction. */
    static long truncate(double value) {
        if (!Double.isFinite(value)) {
            throw overflow();
        }
        return narrow(new BigDecimal(value).toBigInteger());
    }

    static InputException overflow() {
        return new InputException("this integer does not fit in 64 bits", "use a float, or keep it as a string");
    }

    static String string(@Nullable Object value, String what) {
        if (value instanceof String text) {
            return text;
        }
        throw mismatch(what, "a string", value);
    }

    @SuppressWarnings("unchecked") // Every mapping of the language has strings for keys.
    static Map<String, Object> map(@Nullable Object value, String what) {
        if (value instanceof Map) {
            return (Map<String, Object>) value;
        }
        throw mismatch(what, "a mapping", value);
    }

    /** What a loop sees: the items of a list, the keys of a mapping, or the characters of a string. */
    static List<?> items(@Nullable Object value, String what) {
        if (Undefined.isBlank(value)) {
            return List.of();
        } else if (value instanceof List<?> list) {
            return list;
        } else if (value instanceof Map<?, ?> map) {
            return Keys.in(map);
        } else if (value instanceof String text) {
            return text.codePoints().mapToObj(Character::toString).toList();
        } else if (value instanceof Bytes bytes) {
            return bytes.octets().chars().asLongStream().boxed().toList();
        }
        throw mismatch(what, "a list", value);
    }

    static boolean isKey(@Nullable Object value) {
        return Undefined.require(value) instanceof String
                || value instanceof Boolean
                || (value instanceof Number && isWhole(value));
    }

    /** How a mapping holds this key: see {@link Keys}. */
    static String key(@Nullable Object value) {
        if (!isKey(value)) {
            throw mismatch("a mapping's key", "a string, an integer or a boolean", value);
        } else if (value instanceof Boolean flag) {
            return Keys.of(flag);
        }
        return value instanceof Number number ? Keys.of(number.longValue()) : Keys.ofText(String.valueOf(value));
    }

    static InputException mismatch(String what, String wanted, @Nullable Object value) {
        String remedy = switch (wanted) {
            case "an integer" -> "convert it with \"| int\"";
            case "a number" -> "convert it with \"| int\" or \"| float\"";
            case "a string" -> "convert it with \"| string\"";
            default -> "check the value; \"| type_debug\" shows its type";
        };
        return new InputException(
                what + " must be " + wanted + ", not " + describe(value),
                value == null ? "give it a value; \"| default(VALUE, true)\" replaces null" : remedy);
    }

    /** The type's name with its article. */
    static String describe(@Nullable Object value) {
        String name = value instanceof Internal.Tuple ? "tuple" : Values.typeName(value);
        return value == null || value == Values.OMIT ? name : (name.equals("integer") ? "an " : "a ") + name;
    }
}
