package org.woolyprovision.engine.inventory;

import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;

/**
 * How an inventory's sources are read.
 *
 * @param ignoredEndings of the names that are passed over in a folder
 * @param ignoredPatterns found anywhere in such a name
 * @param scriptLimit how long one call of an inventory script may take
 */
public record InventoryOptions(List<String> ignoredEndings, List<Pattern> ignoredPatterns, Duration scriptLimit) {
    public static final InventoryOptions USUAL = new InventoryOptions(
            List.of("~", ".pyc", ".pyo", ".swp", ".bak", ".rpm", ".md", ".txt", ".rst", ".orig", ".cfg", ".retry"),
            List.of(),
            Duration.ofMinutes(2));

    boolean ignores(String name) {
        return name.matches("\\..*|host_vars|group_vars|vars_plugins")
                || ignoredEndings.stream().anyMatch(name::endsWith)
                || ignoredPatterns.stream()
                        .anyMatch(pattern -> pattern.matcher(name).find());
    }
}
