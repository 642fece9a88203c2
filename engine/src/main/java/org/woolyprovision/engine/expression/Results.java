package org.woolyprovision.engine.expression;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.InputException;

/** Turns what the evaluator works with into the plain values that leave it. */
final class Results {
    private static final Set<Class<?>> PLAIN_MAPS = Set.of(
            LinkedHashMap.class,
            HashMap.class,
            TreeMap.class,
            Map.of().getClass(),
            Map.of("", "").getClass());

    private Results() {}

    /** Fails on anything undefined in {@code value}, and makes tuples lists. */
    static @Nullable Object finish(@Nullable Object value) {
        if (value instanceof Routine && !(value instanceof Map)) {
            throw new InputException("a macro is not a value", "call it, with parentheses");
        }
        return rebuild(Bytes.asText(Undefined.require(value)), Results::finish);
    }

    /** Drops the keys and items that are omitted, at any depth. */
    static @Nullable Object withoutOmitted(@Nullable Object value) {
        return rebuild(value, Results::withoutOmitted, true);
    }

    /**
     * Applies {@code change} to the members of a list or a map, copying it only if that makes a difference. A map of a
     * class that we do not know may be lazy, so it is passed on unread.
     */
    static @Nullable Object rebuild(@Nullable Object value, Change change) {
        return rebuild(value, change, false);
    }

    private static @Nullable Object rebuild(@Nullable Object value, Change change, boolean omits) {
        boolean internal = value instanceof Internal;
        if (value instanceof List<?> list) {
            List<Object> copy = new ArrayList<>(list.size());
            boolean same = !internal;
            for (Object item : list) {
                Object changed = change.apply(item);
                boolean stays = !omits || changed != Values.OMIT;
                same &= changed == item && stays;
                if (stays) {
                    copy.add(changed);
                }
            }
            return same ? value : copy;
        }
        if (value instanceof Map<?, ?> map && (internal || isPlain(map))) {
            Map<Object, Object> copy = new LinkedHashMap<>();
            boolean same = !internal;
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                Object changed = change.apply(entry.getValue());
                boolean stays = !omits || changed != Values.OMIT;
                same &= changed == entry.getValue() && stays;
                if (stays) {
                    copy.put(entry.getKey(), changed);
                }
            }
            return same ? value : copy;
        }
        return value;
    }

    private static boolean isPlain(Map<?, ?> map) {
        return PLAIN_MAPS.contains(map.getClass()) || map.getClass().getEnclosingClass() == Collections.class;
    }

    interface Change {
        @Nullable
        Object apply(@Nullable Object member);
    }
}
