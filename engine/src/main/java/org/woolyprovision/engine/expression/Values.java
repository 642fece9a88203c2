package org.woolyprovision.engine.expression;

import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the rest of the engine does with the language's values. */
public final class Values {
    /** The value of {@code omit}: the argument, key or item that has it is left out. */
    public static final Object OMIT = Omit.OMIT;

    private enum Omit {
        OMIT
    }

    private Values() {}

    /** Evaluates every {@link Template} in {@code raw}, at any depth, and leaves out what gives {@link #OMIT}. A map that is not one of the JDK's own may be lazy, and is passed on unread. */
    public static @Nullable Object resolve(@Nullable Object raw, Scope scope) {
        return withoutOmitted(resolveKeepingOmitted(raw, scope));
    }

    /** For a variable. Its omitted keys and items stay until a task uses it, so templates can test and combine them. */
    public static @Nullable Object resolveKeepingOmitted(@Nullable Object raw, Scope scope) {
        if (raw instanceof Template template) {
            return template.evaluateKeepingOmitted(scope, Includes.NONE);
        }
        return Results.rebuild(raw, item -> resolveKeepingOmitted(item, scope));
    }

    public static @Nullable Object withoutOmitted(@Nullable Object value) {
        return Results.withoutOmitted(value);
    }

    /** The value as Python's {@code str} writes it: {@code True}, {@code None}, {@code ['a', 1]}. */
    public static String text(@Nullable Object value) {
        return Undefined.isBlank(value) ? "" : value instanceof String text ? text : PythonText.of(value);
    }

    /** The value's type for a message: null, boolean, integer, float, string, list or mapping. */
    public static String typeName(@Nullable Object value) {
        if (value == null) {
            return "null";
        } else if (value instanceof Undefined undefined) {
            // Every type error asks for the name, and being undefined is the better explanation.
            throw undefined.exception();
        } else if (value instanceof Boolean) {
            return "boolean";
        } else if (value instanceof Number) {
            return Types.isWhole(value) ? "integer" : "float";
        } else if (value instanceof String) {
            return "string";
        } else if (value instanceof List) {
            return "list";
        } else if (value instanceof Map) {
            return "mapping";
        } else if (value instanceof Routine) {
            return "macro";
        } else if (value instanceof Moment) {
            return "time";
        } else if (value instanceof Elapsed) {
            return "duration";
        } else if (value instanceof LocalDate) {
            return "date";
        }
        return value.getClass().getSimpleName().toLowerCase(Locale.ROOT);
    }
}
