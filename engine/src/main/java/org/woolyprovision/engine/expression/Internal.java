package org.woolyprovision.engine.expression;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The lists and maps that have a meaning of their own during an evaluation, and never outlive it. */
interface Internal {

    /** Python's tuple: prints in parentheses, spreads over a {@code %} format, and equals no list. */
    class Tuple extends ArrayList<Object> implements Internal {
        Tuple(Collection<?> items) {
            super(items);
        }

        static Tuple pair(@Nullable Object first, @Nullable Object second) {
            return new Tuple(Arrays.asList(first, second));
        }
    }

    /** An item of what {@code groupby} gives: a pair whose parts are also called {@code grouper} and {@code list}. */
    final class Group extends Tuple {
        Group(@Nullable Object grouper, List<Object> list) {
            super(Arrays.asList(grouper, list));
        }
    }

    /** A list that this template made, and so may change. Variables are shared between hosts, and may not. */
    class OwnList extends ArrayList<Object> implements Internal {
        OwnList(Collection<?> items) {
            super(items);
        }
    }

    /** A mapping that this template made, and so may change. */
    class OwnMap extends LinkedHashMap<String, Object> implements Internal {}

    /** A list that is written out in the template. */
    final class LiteralList extends OwnList {
        LiteralList(Collection<?> items) {
            super(items);
        }
    }

    /** A mapping that is written out in the template. */
    final class LiteralMap extends OwnMap {}

    /** What {@code namespace()} gives: the one thing whose attributes {@code set} can assign. */
    final class Namespace extends LinkedHashMap<String, Object> implements Internal {}

    /** The variable {@code loop}. */
    final class Loop extends LinkedHashMap<String, Object> implements Internal, Routine {
        private final Routine deeper;
        private final List<List<Object>> watched;

        /** The rounds of one loop share {@code watched}, which holds what {@link #changed} was last given. */
        Loop(Routine deeper, List<List<Object>> watched) {
            this.deeper = deeper;
            this.watched = watched;
        }

        @Override
        public @Nullable Object call(List<Object> positional, Map<String, Object> named) {
            return deeper.call(positional, named);
        }

        boolean changed(List<Object> values) {
            boolean changed = watched.isEmpty() || !Comparison.equal(watched.remove(0), values);
            watched.add(values);
            return changed;
        }
    }
}
