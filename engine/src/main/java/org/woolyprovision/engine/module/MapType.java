package org.woolyprovision.engine.module;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.expression.Values;

/** A mapping with text keys, in the order written. */
record MapType(ArgumentType element) implements ArgumentType {
    @Override
    public String description() {
        return "mapping to " + element.description();
    }

    @Override
    public Object convert(Object value, Binding binding) {
        Map<String, @Nullable Object> converted = new LinkedHashMap<>();
        entries(value, binding)
                .forEach((key, item) ->
                        converted.put(key, ArgumentTypes.member(element, item, binding, '"' + key + '"')));
        return Collections.unmodifiableMap(converted);
    }

    static Map<String, @Nullable Object> entries(Object value, Binding binding) {
        if (!(value instanceof Map<?, ?> map)) {
            throw Scalars.expected("a mapping", binding.settled(value));
        }
        Map<String, @Nullable Object> entries = new LinkedHashMap<>();
        map.forEach((key, item) -> entries.put(Values.text(key), item));
        return entries;
    }
}
