package org.woolyprovision.engine.playbook;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The role that a step belongs to.
 *
 * @param name as it is written where the role is used
 * @param defaults its own, over its dependencies'; so too {@code variables}
 * @param parameters given where the role is listed
 * @param callers the roles that import or include it, innermost first
 */
public record Role(
        String name,
        Path folder,
        Map<String, @Nullable Object> defaults,
        Map<String, @Nullable Object> variables,
        Map<String, @Nullable Object> parameters,
        List<Role> callers) {

    /** The {@code namespace.collection} of a role that is part of one. */
    public Optional<String> collection() {
        String last = "." + folder.getFileName();
        return name.endsWith(last) && name.matches("\\w+\\.\\w+\\.\\w+")
                ? Optional.of(name.substring(0, name.length() - last.length()))
                : Optional.empty();
    }

    /** Without its collection. */
    public String shortName() {
        return collection().map(prefix -> name.substring(prefix.length() + 1)).orElse(name);
    }
}
