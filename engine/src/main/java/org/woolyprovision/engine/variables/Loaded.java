package org.woolyprovision.engine.variables;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.expression.Scope;

/** A raw value from {@code include_vars}. It is evaluated at each use, and ranks below what {@code set_fact} sets. */
public record Loaded(@Nullable Object raw) {

    /** The variables of a file as they come out in {@code below}, each worked out when it is asked for. */
    public static Map<String, @Nullable Object> evaluated(Map<String, @Nullable Object> raw, Scope below) {
        Map<String, @Nullable Object> outer = new LazyMap(below::names, below::has, below::get);
        return new LazyMap(raw::keySet, raw::containsKey, name -> {
            // A scope belongs to one thread, and a registered value may be read by any.
            synchronized (outer) {
                return new LayeredScope(below.lookups()).raw(raw).data(outer).get(name);
            }
        });
    }
}
