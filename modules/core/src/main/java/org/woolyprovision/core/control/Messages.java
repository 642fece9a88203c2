package org.woolyprovision.core.control;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.expression.Json;

/** Shows a value of any type to the user. */
final class Messages {
    private Messages() {}

    /** Text as it is, a list of texts as lines, and anything else as JSON. */
    static String show(@Nullable Object value) {
        if (value instanceof List<?> list && !list.isEmpty() && list.stream().allMatch(String.class::isInstance)) {
            return list.stream().map(String::valueOf).collect(Collectors.joining("\n"));
        }
        return value instanceof String text ? text : Json.writeIndented(value);
    }
}
