package org.woolyprovision.engine.expression;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.secret.Secrets;

/** Attributes, subscripts and slices. What is not there is {@link Undefined}. */
final class Access {
    private static final Set<String> MAPPING_METHODS = Set.of(
            "items", "keys", "values", "get", "update", "pop", "popitem", "copy", "clear", "setdefault", "fromkeys");
    private static final int KEYS_SHOWN = 12;

    private Access() {}

    /** {@code owner.name}. In Jinja that finds a method before a key, so such a name must not quietly give the key. */
    static @Nullable Object attribute(@Nullable Object owner, String name) {
        if (owner instanceof Map && !(owner instanceof Internal.Namespace) && MAPPING_METHODS.contains(name)) {
            throw new InputException(
                    "\"." + name + "\" is a method of every mapping",
                    "write ['" + name + "'] for the key, or ." + name + "() to call the method");
        }
        return item(owner, name);
    }

    static @Nullable Object item(@Nullable Object owner, @Nullable Object key) {
        if (owner instanceof Undefined) {
            return owner;
        } else if (owner instanceof Map<?, ?> map && Types.isKey(key)) {
            return entry(map, Types.key(key));
        } else if (Types.isWhole(key) && (owner instanceof List || owner instanceof String)) {
            List<?> items = Types.items(owner, "what is indexed");
            long index = Types.whole(key, "an index");
            if (index >= -items.size() && index < items.size()) {
                return items.get((int) (index < 0 ? index + items.size() : index));
            }
            return Undefined.because(
                    Types.describe(owner) + " of length " + items.size() + " has no item " + index,
                    "items count from 0; \"| default(VALUE)\" covers a missing one");
        }
        if (owner instanceof Internal.Group group && ("grouper".equals(key) || "list".equals(key))) {
            return group.get("list".equals(key) ? 1 : 0);
        }
        Long part = key instanceof String name ? Times.part(owner, name) : null;
        if (part != null) {
            return part;
        }
        return Undefined.because(
                Types.describe(owner) + " has no "
                        + (key instanceof String ? "attribute \"" + key + "\"" : "item for " + Types.describe(key)),
                "check the value; \"| type_debug\" shows its type");
    }

    /** Follows a filter's {@code attribute} argument, such as {@code "gpus.0.name"}; null means the owner itself. */
    static @Nullable Object path(@Nullable Object owner, @Nullable Object path) {
        if (!(path instanceof String dotted)) {
            return path == null ? owner : item(owner, path);
        }
        Object value = owner;
        for (String part : dotted.split("\\.", -1)) {
            boolean isIndex = !(value instanceof Map) && part.matches("\\d{1,18}");
            value = isIndex ? item(value, Long.valueOf(part)) : item(value, part);
        }
        return value;
    }

    private static @Nullable Object entry(Map<?, ?> map, String key) {
        try {
            Object value = map.get(key);
            return value != null || map.containsKey(key) ? value : Undefined.of(() -> missingKey(map, key));
        } catch (UndefinedException e) {
            return Undefined.of(() -> e);
        }
    }

    private static UndefinedException missingKey(Map<?, ?> map, String key) {
        List<String> keys;
        try {
            keys = map.keySet().stream().map(String::valueOf).toList();
        } catch (UnknownValueException e) {
            // The key is known to be missing; only the suggestion has to do without the others.
            keys = List.of();
        }
        String present = keys.isEmpty() || keys.size() > KEYS_SHOWN ? "" : "it has " + String.join(", ", keys) + "; ";
        return new UndefinedException(Diagnostic.of("the mapping has no key \"" + key + "\"")
                .suggesting(key, keys, present + "add the key, or use \"| default(VALUE)\""));
    }

    static @Nullable Object slice(
            @Nullable Object owner, @Nullable Object start, @Nullable Object stop, @Nullable Object step) {
        if (owner instanceof Undefined) {
            return owner;
        } else if (!(owner instanceof List || owner instanceof String)) {
            throw Types.mismatch("what is sliced", "a list or a string", owner);
        }
        List<?> items = Types.items(owner, "what is sliced");
        long size = items.size();
        long stride = step == null ? 1 : Math.max(-size - 1, Math.min(size + 1, Types.whole(step, "a slice's step")));
        if (stride == 0) {
            throw new InputException("a slice's step cannot be 0", "leave it out to take every item");
        }
        long lowest = stride > 0 ? 0 : -1;
        long highest = lowest + size;
        long from = bound(start, stride > 0 ? lowest : highest, lowest, size);
        long to = bound(stop, stride > 0 ? highest : lowest, lowest, size);
        List<Object> taken = new ArrayList<>();
        for (long index = from; stride > 0 ? index < to : index > to; index += stride) {
            taken.add(items.get((int) index));
        }
        if (owner instanceof String) {
            String part = taken.stream().map(String::valueOf).collect(Collectors.joining());
            Secrets.follow(owner, List.of(), part);
            return part;
        }
        return owner instanceof Internal.Tuple ? new Internal.Tuple(taken) : new Internal.OwnList(taken);
    }

    private static long bound(@Nullable Object given, long otherwise, long lowest, long size) {
        if (given == null) {
            return otherwise;
        }
        long index = Types.whole(given, "a slice's bound");
        return Math.max(lowest, Math.min(lowest + size, index < 0 ? index + size : index));
    }
}
