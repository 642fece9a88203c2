package org.woolyprovision.engine.expression;

import java.util.AbstractMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** A mapping that answers for single keys and cannot be listed, as a result that is partly unknown. */
public final class LazyMap extends AbstractMap<String, Object> {
    private final Map<String, Supplier<Object>> known;

    public LazyMap(Map<String, Supplier<Object>> known) {
        this.known = known;
    }

    @Override
    public boolean containsKey(Object key) {
        return known.containsKey(key);
    }

    @Override
    public Object get(Object key) {
        return known.containsKey(key) ? known.get(key).get() : null;
    }

    @Override
    public Set<Entry<String, Object>> entrySet() {
        throw new UnknownValueException("the command has not run");
    }
}
