package org.woolyprovision.engine.expression;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.InputException;

/** A use of {@code lookup}, {@code query} or {@code q}. */
record LookupCall(boolean alwaysList, Arguments arguments, Span span) implements Node {
    static final Set<String> FUNCTIONS = Set.of("lookup", "query", "q");
    private static final Set<String> OF_EVERY_LOOKUP = Set.of("wantlist", "errors");

    /** Refuses now a lookup that is named in place, and that we lack. */
    static LookupCall checked(String function, Arguments arguments, Span span) {
        List<Node> given = arguments.positional();
        if (given.isEmpty()) {
            throw span.error(
                    function + " needs the name of a lookup", "write " + function + "('file', PATH), for example");
        }
        if (given.get(0) instanceof Node.Constant name) {
            span.locate(() -> kind(name.constant(), arguments.named().keySet()));
        }
        return new LookupCall(!function.equals("lookup"), arguments, span);
    }

    private static LookupKind kind(@Nullable Object name, Set<String> options) {
        LookupKind kind = LookupKind.named(Types.string(name, "the name of a lookup"));
        kind.checkOptions(options.stream()
                .filter(option -> !OF_EVERY_LOOKUP.contains(option))
                .toList());
        return kind;
    }

    @Override
    public @Nullable Object evaluate(Context context) {
        return span.evaluate(() -> {
            try {
                return context.evaluation().adopt(call(context));
            } catch (UndefinedException e) {
                return Undefined.of(() -> e);
            }
        });
    }

    private @Nullable Object call(Context context) {
        List<Object> given = arguments.positionalValues(context);
        Map<String, Object> named = arguments.namedValues(context);
        LookupKind kind = kind(given.remove(0), named.keySet());
        List<@Nullable Object> values = new ArrayList<>();
        given.forEach(term -> values.add(Results.withoutOmitted(Results.finish(term))));
        Map<String, @Nullable Object> options = new LinkedHashMap<>();
        named.forEach((option, value) -> {
            options.put(
                    option,
                    kind == LookupKind.ENV && option.equals("default") && value instanceof Undefined undefined
                            ? undefined.exception()
                            : Results.withoutOmitted(Results.finish(value)));
        });
        values.removeIf(Values.OMIT::equals);
        options.values().removeIf(Values.OMIT::equals);
        boolean wantsList = Types.isTruthy(options.remove("wantlist")) || alwaysList;
        Object errors = options.remove("errors");
        Lookups lookups = context.scope().lookups();
        try {
            List<@Nullable Object> found =
                    lookups.find(new Lookups.Request(kind, values, options, Optional.empty()), context.scope());
            return wantsList ? found : single(found);
        } catch (InputException e) {
            if (e instanceof UndefinedException || !("ignore".equals(errors) || "warn".equals(errors))) {
                throw e;
            }
            if ("warn".equals(errors)) {
                // The cause may name a secret, and no_log does not cover the warnings of a run.
                lookups.warn("the lookup \"" + kind.word() + "\" at " + span.range() + " failed, and gives nothing");
            }
            return wantsList ? List.of() : null;
        }
    }

    private static @Nullable Object single(List<@Nullable Object> found) {
        if (found.size() == 1) {
            return found.get(0);
        }
        return !found.isEmpty() && found.stream().allMatch(String.class::isInstance)
                ? found.stream().map(String::valueOf).collect(Collectors.joining(","))
                : found;
    }
}
