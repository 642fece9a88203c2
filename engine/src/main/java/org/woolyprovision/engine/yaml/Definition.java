package org.woolyprovision.engine.yaml;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.SourceRange;

/**
 * One place that gives a variable a value.
 *
 * @param value in its {@linkplain YamlNode#raw() raw} form
 * @param encrypted whether the whole file is encrypted
 */
public record Definition(String name, @Nullable Object value, SourceRange place, boolean encrypted) {

    public static List<Definition> in(YamlNode.Mapping mapping, boolean encrypted) {
        Map<String, Object> raw = mapping.rawEntries();
        if (encrypted) {
            Decrypted.values(mapping);
        }
        return mapping.entries().stream()
                .map(entry -> new Definition(entry.key(), raw.get(entry.key()), entry.keyRange(), encrypted))
                .toList();
    }

    /** The values by name; a later one wins. */
    public static Map<String, Object> merged(List<Definition> definitions) {
        Map<String, Object> variables = new LinkedHashMap<>();
        definitions.forEach(definition -> variables.put(definition.name, definition.value));
        return Collections.unmodifiableMap(variables);
    }
}
