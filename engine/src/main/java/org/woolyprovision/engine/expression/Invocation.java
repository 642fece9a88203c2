package org.woolyprovision.engine.expression;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A use of a filter, test, method or function. */
record Invocation(Builtin builtin, Node input, Arguments arguments, Span span) implements Node {

    record Arguments(List<Node> positional, Map<String, Node> named) {
        static Arguments of(Node... positional) {
            return new Arguments(List.of(positional), Map.of());
        }
    }

    /** Finds what can be wrong with a call before any value is known. */
    static Invocation checked(Builtin builtin, Node input, Arguments arguments, Span span) {
        return span.locate(() -> {
            builtin.check(arguments.positional().size(), arguments.named().keySet());
            SelectionFilters.checkNamedBuiltin(builtin, arguments.positional());
            return new Invocation(builtin, input, arguments, span);
        });
    }

    @Override
    public @Nullable Object evaluate(Context context) {
        return span.evaluate(() -> {
            Object value = input.evaluate(context);
            List<Object> positional = Node.evaluateAll(arguments.positional(), context);
            Map<String, Object> named = new LinkedHashMap<>();
            arguments.named().forEach((name, node) -> named.put(name, node.evaluate(context)));
            return builtin.call(value, positional, named);
        });
    }
}
