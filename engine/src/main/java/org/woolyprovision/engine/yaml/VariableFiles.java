package org.woolyprovision.engine.yaml;

import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.woolyprovision.engine.diagnostic.Diagnostics;
import org.woolyprovision.engine.diagnostic.InputException;

/** Reads files that hold a mapping of variables. */
public final class VariableFiles {
    private static final List<String> ENDINGS = List.of("", ".yml", ".yaml", ".json");

    private VariableFiles() {}

    /** The raw variables of one file; an empty file has none. */
    public static Map<String, Object> read(Path file) {
        return Yaml.read(file).asMapping("a file of variables").rawEntries();
    }

    /**
     * The variables that {@code folder} holds under a name, as in {@code group_vars} or a role's {@code defaults}: those
     * of the file with that name, or of all files in the folder with that name, where later names win.
     */
    public static Map<String, Object> readNamed(Path folder, String name) {
        List<Path> found = ENDINGS.stream()
                .map(ending -> Folders.resolve(folder, name + ending))
                .filter(path -> Files.exists(path, LinkOption.NOFOLLOW_LINKS))
                .toList();
        if (found.size() > 1) {
            throw new InputException(
                    SourceText.nameOf(found.get(0)) + " hides " + SourceText.nameOf(found.get(1)),
                    "Ansible reads only the first; merge the two");
        }
        Diagnostics problems = new Diagnostics();
        Map<String, Object> variables = new LinkedHashMap<>();
        found.forEach(path -> collect(path, variables, problems));
        problems.throwIfAny();
        return variables;
    }

    private static void collect(Path path, Map<String, Object> variables, Diagnostics problems) {
        if (!Files.isDirectory(path)) {
            problems.attempt(() -> read(path)).ifPresent(variables::putAll);
            return;
        }
        for (Path child : Folders.list(path)) {
            String name = Folders.nameOf(child);
            String ending = Folders.endingOf(child);
            boolean wanted = Files.isDirectory(child) ? ending.isEmpty() : ENDINGS.contains(ending);
            if (wanted && !name.startsWith(".") && !name.endsWith("~")) {
                collect(child, variables, problems);
            }
        }
    }
}
