package org.woolyprovision.engine.variables;

import java.util.AbstractMap;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A read-only map whose values are worked out when they are asked for. */
final class LazyMap extends AbstractMap<String, @Nullable Object> {
    private final Supplier<? extends Collection<String>> keys;
    private final Predicate<String> has;
    private final Function<String, @Nullable Object> lookUp;

    LazyMap(
            Supplier<? extends Collection<String>> keys,
            Predicate<String> has,
            Function<String, @Nullable Object> lookUp) {
        this.keys = keys;
        this.has = has;
        this.lookUp = lookUp;
    }

    @Override
    public boolean containsKey(@Nullable Object key) {
        return key instanceof String name && has.test(name);
    }

    @Override
    public @Nullable Object get(@Nullable Object key) {
        return key instanceof String name && has.test(name) ? lookUp.apply(name) : null;
    }

    @Override
    public Set<String> keySet() {
        return new LinkedHashSet<>(keys.get());
    }

    @Override
    public int size() {
        return keys.get().size();
    }

    @Override
    public Set<Entry<String, @Nullable Object>> entrySet() {
        Map<String, @Nullable Object> all = new LinkedHashMap<>();
        keys.get().forEach(key -> all.put(key, lookUp.apply(key)));
        return all.entrySet();
    }
}
