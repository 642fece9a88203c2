package org.woolyprovision.engine.expression;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import org.jspecify.annotations.Nullable;

/** The lists and maps that have a meaning of their own during an evaluation, and never outlive it. */
sealed interface Internal {

    /** Python's tuple: prints in parentheses, spreads over a {@code %} format, and equals no list. */
    final class Tuple extends ArrayList<Object> implements Internal {
        Tuple(Collection<?> items) {
            super(items);
        }

        static Tuple pair(@Nullable Object first, @Nullable Object second) {
            return new Tuple(Arrays.asList(first, second));
        }
    }

    /** A list that this template made, and so may change. Variables are shared between hosts, and may not. */
    final class OwnList extends ArrayList<Object> implements Internal {
        OwnList(Collection<?> items) {
            super(items);
        }
    }

    /** A mapping that this template made, and so may change. */
    final class OwnMap extends LinkedHashMap<String, Object> implements Internal {}

    /** What {@code namespace()} gives: the one thing whose attributes {@code set} can assign. */
    final class Namespace extends LinkedHashMap<String, Object> implements Internal {}

    /** The variable {@code loop}. */
    final class Loop extends LinkedHashMap<String, Object> implements Internal {}
}
