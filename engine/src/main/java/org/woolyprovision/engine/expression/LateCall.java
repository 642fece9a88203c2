package org.woolyprovision.engine.expression;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A call of what may be a macro, so that only the evaluation can tell what the name means.
 *
 * @param owner what stands before the dot, if anything does
 */
record LateCall(@Nullable Node owner, String name, Arguments arguments, Span span) implements Node {

    LateCall withNamed(String argument, Node value) {
        Map<String, Node> named = new LinkedHashMap<>(arguments.named());
        named.put(argument, value);
        return new LateCall(
                owner,
                name,
                new Arguments(arguments.positional(), named, arguments.spread(), arguments.spreadNamed()),
                span);
    }

    @Override
    public @Nullable Object evaluate(Context context) {
        return span.evaluate(() -> {
            Object input = owner == null ? null : owner.evaluate(context);
            Object callee = owner == null
                    ? context.routine(name)
                    : input instanceof Internal.Namespace members
                            ? Access.item(members, name)
                            : input instanceof Undefined ? input : null;
            if (callee instanceof Routine routine) {
                return routine.call(arguments.positionalValues(context), arguments.namedValues(context));
            } else if (callee instanceof Undefined) {
                return callee;
            }
            Builtin builtin = (owner == null ? Library.FUNCTIONS : Library.METHODS).get(name);
            return Invocation.checked(builtin, new Node.Constant(input), arguments, span)
                    .evaluate(context);
        });
    }
}
