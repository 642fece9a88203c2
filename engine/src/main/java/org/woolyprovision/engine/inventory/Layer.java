package org.woolyprovision.engine.inventory;

import java.util.List;
import java.util.Optional;
import org.woolyprovision.engine.yaml.Definition;

/**
 * What one source says about one group or host.
 *
 * @param group empty where it is about the host itself
 */
public record Layer(Optional<String> group, List<Definition> definitions) {}
