package org.woolyprovision.engine.playbook;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What roles show to a whole play.
 *
 * @param defaults raw, of those that are listed, imported or public, later over earlier; so too {@code variables}
 * @param names of all that were named outright
 * @param dependencies the names of the roles that those depend on
 */
public record PlayRoles(
        Map<String, @Nullable Object> defaults,
        Map<String, @Nullable Object> variables,
        List<String> names,
        List<String> dependencies) {

    public static final PlayRoles NONE = new PlayRoles(Map.of(), Map.of(), List.of(), List.of());

    public PlayRoles plus(PlayRoles later) {
        return new PlayRoles(
                merged(defaults, later.defaults),
                merged(variables, later.variables),
                Stream.concat(names.stream(), later.names.stream()).toList(),
                Stream.concat(dependencies.stream(), later.dependencies.stream())
                        .distinct()
                        .toList());
    }

    private static Map<String, @Nullable Object> merged(
            Map<String, @Nullable Object> first, Map<String, @Nullable Object> second) {
        Map<String, @Nullable Object> both = new LinkedHashMap<>(first);
        both.putAll(second);
        return Collections.unmodifiableMap(both);
    }
}
