package org.woolyprovision.engine.expression;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Token.Kind;

/**
 * What stands between the parentheses of a call.
 *
 * @param spread the list after {@code *}
 * @param spreadNamed the mapping after {@code **}
 */
record Arguments(
        List<Node> positional,
        Map<String, Node> named,
        @Nullable Node spread,
        @Nullable Node spreadNamed) {
    static Arguments of(Node... positional) {
        return new Arguments(List.of(positional), Map.of(), null, null);
    }

    /** Parses from the opening parenthesis to the closing one. */
    static Arguments parse(Tokens tokens, Supplier<Node> value) {
        List<Node> positional = new ArrayList<>();
        // No argument can be called "*" or "**", so what is spread waits among the named ones.
        Map<String, Node> named = new LinkedHashMap<>();
        tokens.expect("(");
        tokens.separated(")", () -> {
            Token first = tokens.peek();
            boolean hasName = first.kind() == Kind.NAME && tokens.peekSecond().is("=");
            if (hasName || first.is("*") || first.is("**")) {
                tokens.next();
                if (hasName) {
                    tokens.next();
                }
                if (named.put(first.text(), value.get()) != null) {
                    throw first.span().error("argument \"" + first.text() + "\" is given twice", "remove one");
                }
            } else if (named.isEmpty()) {
                positional.add(value.get());
            } else {
                throw first.span()
                        .error("an argument without a name follows one with a name", "move it forward, or name it");
            }
        });
        return new Arguments(positional, named, named.remove("*"), named.remove("**"));
    }

    /** Whether the number and the names of the arguments are known before their values. */
    boolean areFixed() {
        return spread == null && spreadNamed == null;
    }

    List<Object> positionalValues(Context context) {
        List<Object> values = Node.evaluateAll(positional, context);
        values.replaceAll(Draft::argument);
        if (spread != null) {
            values.addAll(Types.items(spread.value(context), "what follows \"*\""));
        }
        return values;
    }

    Map<String, Object> namedValues(Context context) {
        Map<String, Object> values = new LinkedHashMap<>();
        named.forEach((name, node) -> values.put(name, Draft.argument(node.evaluate(context))));
        if (spreadNamed != null) {
            Types.map(spreadNamed.value(context), "what follows \"**\"").forEach((name, value) -> {
                if (values.containsKey(name)) {
                    throw new InputException("argument \"" + name + "\" is given twice", "remove one");
                }
                values.put(name, value);
            });
        }
        return values;
    }
}
