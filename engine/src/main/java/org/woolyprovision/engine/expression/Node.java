package org.woolyprovision.engine.expression;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A parsed expression. */
interface Node {

    /** The value, which may be an {@link Undefined}. */
    @Nullable
    Object evaluate(Context context);

    /** The value, which must be defined. */
    default @Nullable Object value(Context context) {
        return Undefined.require(evaluate(context));
    }

    default boolean holds(Context context) {
        return Types.isTruthy(evaluate(context));
    }

    static List<Object> evaluateAll(List<Node> nodes, Context context) {
        List<Object> values = new ArrayList<>(nodes.size());
        nodes.forEach(node -> values.add(node.evaluate(context)));
        return values;
    }

    /** A literal, whose value the parser can look at. */
    record Constant(@Nullable Object constant) implements Node {
        @Override
        public @Nullable Object evaluate(Context context) {
            return constant;
        }
    }
}
