package org.woolyprovision.engine.expression;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/**
 * Integer and boolean keys. Every mapping in the engine has strings for keys, so such a key is held as its text, in one special
 * String object. That object survives every copy of its mapping, and so tells {@code {1: a}} from {@code {'1': a}}.
 *
 * <p>No text from a file or a host can be that object, since only {@link #of} makes it. Whoever hands a key to a template
 * must pass it through {@link #value}, and none may intern one. If one escapes all the same, {@link #ofText} keeps it text.
 */
public final class Keys {
    private static final Map<String, String> INTEGERS = new ConcurrentHashMap<>();

    private static final String TRUE = new String("true".toCharArray());
    private static final String FALSE = new String("false".toCharArray());

    private Keys() {}

    public static String of(boolean flag) {
        return flag ? TRUE : FALSE;
    }

    /** The key that stands for {@code number}. */
    public static String of(long number) {
        return INTEGERS.computeIfAbsent(Long.toString(number), digits -> new String(digits.toCharArray()));
    }

    /** The key that stands for {@code text}, which is never an integer's or a boolean's. */
    static String ofText(String text) {
        return value(text) instanceof String ? text : new String(text.toCharArray());
    }

    /** The key as a template sees it. */
    @SuppressWarnings("ReferenceEquality") // Being that very object is the mark.
    public static Object value(Object key) {
        if (key == TRUE || key == FALSE) {
            return key == TRUE;
        }
        return key instanceof String digits && INTEGERS.get(digits) == digits ? Long.valueOf(digits) : key;
    }

    /** The keys of {@code map} as a template sees them. */
    public static List<Object> in(Map<?, ?> map) {
        return map.keySet().stream().map(Keys::value).collect(Collectors.toCollection(ArrayList::new));
    }
}
