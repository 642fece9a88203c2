package org.woolyprovision.engine.module;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.woolyprovision.engine.diagnostic.SourceRange;

/** How a value of the language becomes a value of one Java type. */
interface ArgumentType {
    /** The type in words, for the manual. */
    String description();

    /** Refuses a value with {@link IllegalArgumentException}. */
    Object convert(Object value, Binding binding);

    /** Does at load what need not be done for every host. */
    default Object prepare(Object raw, SourceRange where) {
        return raw;
    }

    default List<String> choices() {
        return List.of();
    }

    /** A type whose values are converted whole. */
    record Leaf(String description, List<String> choices, BiFunction<Object, Binding, Object> conversion)
            implements ArgumentType {
        Leaf(String description, Function<Object, Object> conversion) {
            this(description, List.of(), (value, binding) -> conversion.apply(value));
        }

        @Override
        public Object convert(Object value, Binding binding) {
            return conversion.apply(binding.settled(value), binding);
        }
    }
}
