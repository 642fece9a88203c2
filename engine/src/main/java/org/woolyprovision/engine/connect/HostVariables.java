package org.woolyprovision.engine.connect;

import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.woolyprovision.engine.diagnostic.InputException;

/** One host's variables, as text. */
record HostVariables(Function<String, Optional<Object>> lookup) {

    /** The first of the spellings that is set and not empty. */
    Optional<Setting> find(String... spellings) {
        for (String name : spellings) {
            Optional<String> text = lookup.apply(name).map(value -> text(name, value));
            if (text.isPresent() && !text.get().isEmpty()) {
                return Optional.of(new Setting(name, text.get()));
            }
        }
        return Optional.empty();
    }

    private static String text(String name, Object value) {
        if (value instanceof Collection || value instanceof Map) {
            throw new InputException(name + " is a list or a mapping", "give it one value");
        }
        return value.toString();
    }
}
