package org.woolyprovision.engine.module;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.SourceRange;

/** A list. One value stands for a list of one, and text is split at its commas. */
record ListType(ArgumentType element) implements ArgumentType {
    @Override
    public String description() {
        return "list of " + element.description();
    }

    @Override
    public List<String> choices() {
        return element.choices();
    }

    @Override
    public Object prepare(Object raw, SourceRange where) {
        if (raw instanceof List<?> items) {
            return items.stream()
                    .map(item -> item == null ? null : element.prepare(item, where))
                    .toList();
        }
        return element.prepare(raw, where);
    }

    @Override
    public Object convert(Object value, Binding binding) {
        List<@Nullable Object> converted = new ArrayList<>();
        for (Object item : items(value)) {
            converted.add(ArgumentTypes.member(element, item, binding, "item " + (converted.size() + 1)));
        }
        return Collections.unmodifiableList(converted);
    }

    private static List<?> items(Object value) {
        if (value instanceof Map) {
            throw Scalars.expected("a list", value);
        }
        if (value instanceof String text) {
            return List.of(text.split(",", -1));
        }
        return value instanceof List<?> list ? list : List.of(value);
    }
}
