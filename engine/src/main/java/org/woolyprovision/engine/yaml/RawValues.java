package org.woolyprovision.engine.yaml;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.Diagnostics;

/** Turns a tree into plain values, and reports all of its broken templates together. */
final class RawValues {
    private final Diagnostics problems = new Diagnostics();

    /** An anchored node is converted once, however many aliases name it. */
    private final IdentityHashMap<YamlNode, Object> converted = new IdentityHashMap<>();

    private RawValues() {}

    static @Nullable Object of(YamlNode node) {
        RawValues values = new RawValues();
        Object value = values.shared(node);
        values.problems.throwIfAny();
        return value;
    }

    static Map<String, Object> entriesOf(YamlNode.Mapping mapping) {
        RawValues values = new RawValues();
        Map<String, Object> entries = values.entries(mapping);
        values.problems.throwIfAny();
        return entries;
    }

    private @Nullable Object shared(YamlNode node) {
        if (!converted.containsKey(node)) {
            converted.put(node, convert(node));
        }
        return converted.get(node);
    }

    private @Nullable Object convert(YamlNode node) {
        if (node instanceof YamlNode.Mapping mapping) {
            return entries(mapping);
        }
        if (node instanceof YamlNode.Sequence sequence) {
            List<Object> items = new ArrayList<>();
            sequence.items().forEach(item -> items.add(shared(item)));
            return Collections.unmodifiableList(items);
        }
        YamlNode.Scalar scalar = (YamlNode.Scalar) node;
        return scalar.isTemplate() ? problems.attempt(scalar::template).orElse(null) : scalar.value();
    }

    private Map<String, Object> entries(YamlNode.Mapping mapping) {
        Map<String, Object> entries = new LinkedHashMap<>();
        mapping.entries().forEach(entry -> entries.put(entry.key(), shared(entry.value())));
        return Collections.unmodifiableMap(entries);
    }
}
