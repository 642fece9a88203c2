package org.woolyprovision.engine.module;

import java.util.List;
import java.util.Optional;

/**
 * What the manual says of one argument.
 *
 * @param type in words, such as "list of text"
 * @param choices the only values it takes; empty if there is no such list
 * @param defaultValue as YAML
 */
public record ArgumentDescription(
        String name,
        List<String> aliases,
        String doc,
        String type,
        List<String> choices,
        boolean required,
        Optional<String> defaultValue) {}
