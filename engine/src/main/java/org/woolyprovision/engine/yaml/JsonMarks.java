package org.woolyprovision.engine.yaml;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** JSON has no tags, so Ansible writes {@code !vault} and {@code !unsafe} there as objects with one key. */
final class JsonMarks {
    private JsonMarks() {}

    static YamlNode resolve(YamlNode node) {
        if (node instanceof YamlNode.Sequence list) {
            return new YamlNode.Sequence(
                    list.items().stream().map(JsonMarks::resolve).toList(), list.range());
        }
        if (!(node instanceof YamlNode.Mapping mapping)) {
            return node;
        }
        if (mapping.get("__ansible_vault").orElse(node) instanceof YamlNode.Scalar text) {
            return YamlNode.Scalar.encrypted(text.text(), text.range());
        }
        if (mapping.get("__ansible_unsafe").orElse(node) instanceof YamlNode.Scalar text) {
            return new YamlNode.Scalar(text.text(), text.value(), true, text.range());
        }
        Map<String, YamlNode.Entry> entries = new LinkedHashMap<>();
        mapping.byKey()
                .forEach((key, entry) ->
                        entries.put(key, new YamlNode.Entry(entry.key(), entry.keyRange(), resolve(entry.value()))));
        return new YamlNode.Mapping(Collections.unmodifiableMap(entries), mapping.range());
    }
}
