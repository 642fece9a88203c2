package org.woolyprovision.engine.expression;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.secret.Secrets;

/**
 * A filter, test, method or function.
 *
 * @param title how messages name it, such as {@code filter "join"}
 * @param takesUndefined whether it runs on undefined values; otherwise they are its result
 */
record Builtin(String name, String title, Signature signature, boolean takesUndefined, Body body) {

    interface Body {
        @Nullable
        Object apply(Call call);
    }

    void check(int positional, Set<String> named) {
        signature.check(title, positional, named);
    }

    @Nullable
    Object call(@Nullable Object input, List<Object> positional, Map<String, Object> named) {
        try {
            if (!takesUndefined) {
                Undefined undefined = firstUndefined(input, positional, named);
                if (undefined != null) {
                    return undefined;
                }
            }
            Object result = body.apply(new Call(this, input, positional, named));
            Secrets.follow(Bytes.asText(input), positional, Bytes.asText(result));
            return result;
        } catch (UndefinedException e) {
            return Undefined.of(() -> e);
        }
    }

    private static @Nullable Undefined firstUndefined(
            @Nullable Object input, List<Object> positional, Map<String, Object> named) {
        if (input instanceof Undefined undefined && !Undefined.isBlank(input)) {
            return undefined;
        }
        for (Collection<Object> values : List.of(positional, named.values())) {
            for (Object value : values) {
                if (value instanceof Undefined undefined) {
                    return undefined;
                }
            }
        }
        return null;
    }
}
