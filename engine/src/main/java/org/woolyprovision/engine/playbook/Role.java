package org.woolyprovision.engine.playbook;

import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The role that a step belongs to.
 *
 * @param defaults its own, over its dependencies'; so too {@code variables}
 * @param parameters given where the role is listed
 */
public record Role(
        String name,
        Path folder,
        Map<String, @Nullable Object> defaults,
        Map<String, @Nullable Object> variables,
        Map<String, @Nullable Object> parameters) {}
