package org.woolyprovision.engine.expression;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A use of a filter, test, method or function. */
record Invocation(Builtin builtin, Node input, Arguments arguments, Span span) implements Node {

    /** Finds what can be wrong with a call before any value is known. */
    static Invocation checked(Builtin builtin, Node input, Arguments arguments, Span span) {
        if (arguments.areFixed()) {
            builtin.check(arguments.positional().size(), arguments.named().keySet());
        }
        SelectionFilters.checkNamedBuiltin(builtin, arguments.positional());
        return new Invocation(builtin, input, arguments, span);
    }

    @Override
    public @Nullable Object evaluate(Context context) {
        return span.evaluate(() -> {
            Object value = input.evaluate(context);
            List<Object> positional = arguments.positionalValues(context);
            Map<String, Object> named = arguments.namedValues(context);
            if (!arguments.areFixed()) {
                builtin.check(positional.size(), named.keySet());
            }
            return context.evaluation().adopt(builtin.call(value, positional, named));
        });
    }
}
