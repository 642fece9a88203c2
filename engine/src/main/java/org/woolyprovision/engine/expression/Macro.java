package org.woolyprovision.engine.expression;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.InputException;

/**
 * A macro, or the body of a {@code call}.
 *
 * @param specials those of {@code varargs}, {@code kwargs} and {@code caller} that the body uses, and so takes
 */
record Macro(String name, List<Parameter> parameters, Set<String> specials, List<Statement> body) {
    record Parameter(String name, @Nullable Node fallback) {}

    /** The macro as a value, which sees the variables of the place where it is defined. */
    Routine in(Context home) {
        return (positional, named) -> home.evaluation().nested(() -> {
            Context inner = home.inner();
            Map<String, Object> left = new Internal.OwnMap();
            left.putAll(named);
            bindParameters(inner, positional, left);
            bindSpecials(
                    inner, positional.subList(Math.min(parameters.size(), positional.size()), positional.size()), left);
            return Statement.asValue(body, inner);
        });
    }

    private void bindParameters(Context inner, List<Object> positional, Map<String, Object> named) {
        for (int index = 0; index < parameters.size(); index++) {
            Parameter parameter = parameters.get(index);
            Node fallback = parameter.fallback();
            if (index < positional.size()) {
                inner.set(parameter.name(), positional.get(index));
            } else if (named.containsKey(parameter.name())) {
                inner.set(parameter.name(), named.remove(parameter.name()));
            } else {
                inner.set(parameter.name(), fallback == null ? missing(parameter.name()) : fallback.evaluate(inner));
            }
        }
    }

    private void bindSpecials(Context inner, List<Object> more, Map<String, Object> named) {
        if (specials.contains("caller")) {
            inner.set("caller", named.containsKey("caller") ? named.remove("caller") : missing("caller"));
        }
        if (specials.contains("kwargs")) {
            inner.set("kwargs", named);
        } else if (!named.isEmpty()) {
            throw refusal(
                    "takes no further argument \"" + named.keySet().iterator().next() + "\"");
        }
        if (specials.contains("varargs")) {
            inner.set("varargs", new Internal.Tuple(more));
        } else if (!more.isEmpty()) {
            throw refusal("got too many arguments");
        }
    }

    private Undefined missing(String parameter) {
        return Undefined.because(
                "macro \"" + name + "\" was not given \"" + parameter + "\"", "pass it, or give it a default");
    }

    private InputException refusal(String problem) {
        return new InputException(
                "macro \"" + name + "\" " + problem,
                parameters.stream().map(Parameter::name).collect(Collectors.joining(", ", "it takes (", ")")));
    }
}
