package org.woolyprovision.engine.expression;

import java.util.AbstractMap;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A private copy of a mapping that may be lazy, which reads each entry when it is first used. Variables are shared
 * between hosts, and what a template does to one with {@code append} or {@code update} lasts for that template only.
 */
final class Draft extends AbstractMap<String, Object> implements Internal {
    /** The methods that change their list or mapping. */
    static final Set<String> CHANGING = Set.of(
            "append",
            "extend",
            "insert",
            "remove",
            "pop",
            "popitem",
            "clear",
            "sort",
            "reverse",
            "update",
            "setdefault");

    private final Map<String, Object> original;
    private final Map<String, Object> read = new HashMap<>();
    private @Nullable Set<String> changedKeys;

    private Draft(Map<String, Object> original) {
        this.original = original;
    }

    /** {@code value} in a form that may be changed, at any depth. */
    static @Nullable Object of(@Nullable Object value) {
        if (value instanceof Internal.Tuple tuple) {
            tuple.replaceAll(Draft::of);
        } else if (value instanceof Internal.OwnList list) {
            list.replaceAll(item -> item instanceof Internal.OwnList ? item : of(item));
        } else if (value instanceof List<?> list) {
            return of(new Internal.OwnList(list));
        } else if (value instanceof Map && !(value instanceof Internal)) {
            return new Draft(Types.map(value, "a mapping"));
        }
        return value;
    }

    /** What a call receives: Ansible hands over a copy of a literal, and anything else as it is. */
    static @Nullable Object argument(@Nullable Object value) {
        if (value instanceof Internal.LiteralList list) {
            return new Internal.OwnList(list.stream().map(Draft::argument).toList());
        } else if (value instanceof Internal.LiteralMap map) {
            Map<String, Object> copy = new Internal.OwnMap();
            map.forEach((key, member) -> copy.put(key, argument(member)));
            return copy;
        }
        return value;
    }

    @Override
    public boolean containsKey(Object key) {
        return changedKeys == null ? original.containsKey(key) : changedKeys.contains(key);
    }

    @Override
    public @Nullable Object get(Object key) {
        if (!read.containsKey(key) && (changedKeys == null || changedKeys.contains(key))) {
            read.put(key.toString(), of(original.get(key)));
        }
        return read.get(key);
    }

    @Override
    public @Nullable Object put(String key, Object value) {
        ownKeys().add(key);
        return read.put(key, value);
    }

    @Override
    public @Nullable Object remove(Object key) {
        Object old = get(key);
        ownKeys().remove(key);
        read.remove(key);
        return old;
    }

    @Override
    public void clear() {
        ownKeys().clear();
        read.clear();
    }

    @Override
    public int size() {
        return keySet().size();
    }

    @Override
    public Set<String> keySet() {
        return Collections.unmodifiableSet(changedKeys == null ? original.keySet() : changedKeys);
    }

    @Override
    public Set<Entry<String, Object>> entrySet() {
        Map<String, Object> all = new LinkedHashMap<>();
        keySet().forEach(key -> all.put(key, get(key)));
        return Collections.unmodifiableMap(all).entrySet();
    }

    private Set<String> ownKeys() {
        if (changedKeys == null) {
            changedKeys = new LinkedHashSet<>(original.keySet());
        }
        return changedKeys;
    }
}
