package org.woolyprovision.engine.yaml;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.Diagnostics;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Template;

/** Turns a tree into plain values, and reports all of its broken templates together, or each at its use. */
final class RawValues {
    private final Diagnostics problems = new Diagnostics();

    /** An anchored node is converted once, however many aliases name it. */
    private final IdentityHashMap<YamlNode, Object> converted = new IdentityHashMap<>();

    private final boolean lazy;

    private RawValues(boolean lazy) {
        this.lazy = lazy;
    }

    static @Nullable Object of(YamlNode node) {
        RawValues values = new RawValues(false);
        Object value = values.shared(node);
        values.problems.throwIfAny();
        return value;
    }

    static Map<String, Object> entriesOf(YamlNode.Mapping mapping) {
        return new RawValues(true).entries(mapping);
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
        if (!scalar.isTemplate()) {
            return scalar.value();
        }
        return lazy ? failingOnUse(scalar) : problems.attempt(scalar::template).orElse(null);
    }

    /** A role's defaults may hold what we cannot read, in a variable that this site never uses. */
    private static Template failingOnUse(YamlNode.Scalar scalar) {
        try {
            return scalar.template();
        } catch (InputException e) {
            return Template.deferred("{{ broken }}", scalar.range(), scope -> {
                throw e;
            });
        }
    }

    private Map<String, Object> entries(YamlNode.Mapping mapping) {
        Map<String, Object> entries = new LinkedHashMap<>();
        mapping.entries().forEach(entry -> entries.put(entry.key(), shared(entry.value())));
        return Collections.unmodifiableMap(entries);
    }
}
