package org.woolyprovision.cli.json;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A JSON object whose fields keep their order. A field with no value is there, as null. */
public final class Fields {
    private final Map<String, @Nullable Object> fields = new LinkedHashMap<>();

    public Fields with(String name, Object value) {
        fields.put(name, value);
        return this;
    }

    public Fields with(String name, Optional<?> value) {
        fields.put(name, value.orElse(null));
        return this;
    }

    public Map<String, @Nullable Object> toMap() {
        return fields;
    }

    static Optional<String> unlessEmpty(String text) {
        return Optional.of(text).filter(known -> !known.isEmpty());
    }

    public static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
