package org.woolyprovision.engine.inventory;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.woolyprovision.engine.yaml.Definition;
import org.woolyprovision.engine.yaml.Folders;
import org.woolyprovision.engine.yaml.VariableFiles;

/** A {@code group_vars} or {@code host_vars} folder. It is listed once, so a host with no file costs no look-up. */
final class VariableFolder {
    private final Path folder;
    private final Set<String> names;
    private final Map<String, List<Definition>> read = new ConcurrentHashMap<>();

    VariableFolder(Path folder) {
        this.folder = folder;
        this.names = Set.copyOf(Folders.names(folder));
    }

    List<Definition> variablesOf(String name) {
        return names.isEmpty()
                ? List.of()
                : read.computeIfAbsent(name, unused -> VariableFiles.definitionsNamed(folder, name, names::contains));
    }
}
