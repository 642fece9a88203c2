package org.woolyprovision.slurm.config;

import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The settings in effect for one partition.
 *
 * @param nodes with {@code ALL} and node sets expanded
 * @param settings by lower-case key
 */
public record Partition(String name, Set<String> nodes, Map<String, String> settings) {

    public Optional<String> value(String key) {
        return Optional.ofNullable(settings.get(Definition.spellings(key).get(0)));
    }
}
