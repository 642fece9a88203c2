package org.woolyprovision.engine.playbook.load;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.Diagnostics;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.module.ModuleRegistry;
import org.woolyprovision.engine.module.SearchPath;
import org.woolyprovision.engine.yaml.YamlNode;

/**
 * What stays the same while one playbook loads.
 *
 * @param topFolder that of the playbook which the user named
 * @param extraVariables raw, for templates in the names of imports and roles
 */
record Loading(
        ModuleRegistry modules,
        Path bundledRoot,
        Path topFolder,
        PlayDefaults defaults,
        Map<String, ? extends @Nullable Object> extraVariables,
        BundledFiles read,
        Diagnostics problems,
        AtomicInteger filesEntered) {
    private static final int MOST_FILES = 20_000;

    /** Starts the names of the playbooks and roles that come with the program. */
    static final String BUNDLED_PREFIX = "wooly.provision.";

    Path bundledPlaybooks() {
        return bundledRoot.resolve("playbooks");
    }

    /** Not all of the root counts: in a checkout, a site's folder may lie inside it. */
    boolean isBundled(Path path) {
        return path.startsWith(bundledPlaybooks());
    }

    /** The given folders and then the top playbook's, with all that are the site's before any that is bundled. */
    SearchPath searchPath(List<Path> folders) {
        Stream<Path> ordered =
                Stream.concat(folders.stream(), Stream.of(topFolder)).sorted(Comparator.comparing(this::isBundled));
        return new SearchPath(
                Stream.concat(ordered, Stream.of(bundledRoot)).distinct().toList());
    }

    StepKeys fields(YamlNode node, String what) {
        return new StepKeys(node.asMapping(what), problems);
    }

    /** For files whose faults are not reported with the playbook's. */
    Loading apart() {
        return new Loading(
                modules,
                bundledRoot,
                topFolder,
                defaults,
                extraVariables,
                read,
                new Diagnostics(),
                new AtomicInteger());
    }

    /** Files that each bring in the next one twice never get deep, and never end. */
    void countFile() {
        if (filesEntered.incrementAndGet() > MOST_FILES) {
            throw new InputException(
                    "the playbook brings in files more than " + MOST_FILES + " times",
                    "look for imports, includes or roles that each name the next one several times");
        }
    }
}
