package org.woolyprovision.engine.yaml;

import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.woolyprovision.engine.diagnostic.Diagnostics;
import org.woolyprovision.engine.diagnostic.InputException;

/** Reads files that hold a mapping of variables. */
public final class VariableFiles {
    private static final List<String> ENDINGS = List.of("", ".yml", ".yaml", ".json", TomlFiles.ENDING);

    private VariableFiles() {}

    /** The raw variables of one file; an empty file has none. */
    public static Map<String, Object> read(Path file) {
        return Definition.merged(definitions(file));
    }

    private static List<Definition> definitions(Path file) {
        SourceText source = SourceText.read(file);
        YamlNode root = Folders.endingOf(file).equals(TomlFiles.ENDING) ? TomlFiles.parse(source) : Yaml.parse(source);
        return Definition.in(root.asMapping("a file of variables"), source.wasEncrypted());
    }

    /**
     * The variables that {@code folder} holds under a name, as in {@code group_vars} or a role's {@code defaults}: those
     * of the file with that name, or of all files in the folder with that name, where later names win.
     */
    public static Map<String, Object> readNamed(Path folder, String name) {
        return Definition.merged(definitionsNamed(folder, name));
    }

    /** The same, with their places, and with those that a later one overrides. */
    public static List<Definition> definitionsNamed(Path folder, String name) {
        return definitionsNamed(
                folder, name, file -> Files.exists(Folders.resolve(folder, file), LinkOption.NOFOLLOW_LINKS));
    }

    /** The same, for a caller that knows which names the folder has. */
    public static List<Definition> definitionsNamed(Path folder, String name, Predicate<String> isThere) {
        List<Path> found = ENDINGS.stream()
                .map(name::concat)
                .filter(isThere)
                .map(file -> Folders.resolve(folder, file))
                .toList();
        if (found.size() > 1) {
            throw new InputException(
                    SourceText.nameOf(found.get(0)) + " hides " + SourceText.nameOf(found.get(1)),
                    "Ansible reads only the first; merge the two");
        }
        Diagnostics problems = new Diagnostics();
        List<Definition> variables = new ArrayList<>();
        found.forEach(path -> collect(path, variables, problems));
        problems.throwIfAny();
        return variables;
    }

    private static void collect(Path path, List<Definition> variables, Diagnostics problems) {
        if (!Files.isDirectory(path)) {
            problems.attempt(() -> definitions(path)).ifPresent(variables::addAll);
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
