package org.woolyprovision.engine.module;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.input.InputLog;
import org.woolyprovision.engine.local.LocalUser;

/** Where a task's files and templates are looked for on the control machine. The folders may lie in a jar. */
public record SearchPath(List<Path> folders) {
    public SearchPath {
        folders = List.copyOf(folders);
    }

    /** The file or folder {@code name}: in each folder's {@code files}, then in the folder itself. */
    public SourceFile file(String name) {
        return new SourceFile(find("files", name), name);
    }

    /** The template {@code name}: in each folder's {@code templates}, then in the folder itself. */
    public Path template(String name) {
        Path found = find("templates", name);
        if (!Files.isRegularFile(found)) {
            throw new InputException("the template " + found + " is not a file", "name one template file");
        }
        return found;
    }

    private Path find(String subfolder, String name) {
        List<Path> candidates = candidates(subfolder, name);
        for (Path candidate : candidates) {
            if (Files.exists(candidate)) {
                InputLog.note(candidate);
                return readable(candidate);
            }
        }
        // Behind a closed folder a file neither exists nor is known to be missing.
        for (Path candidate : candidates) {
            Path folder = candidate.getParent();
            if (folder != null && Files.isDirectory(folder) && !Files.notExists(candidate)) {
                readable(candidate);
            }
        }
        throw MissingSourceException.of(name, candidates);
    }

    private static Path readable(Path path) {
        if (!Files.isReadable(path)) {
            throw new InputException(
                    "cannot read " + path + " on the control machine",
                    "let " + System.getProperty("user.name") + " read it and enter its folders");
        }
        return path;
    }

    private List<Path> candidates(String subfolder, String name) {
        if (name.isBlank()) {
            throw new InputException("the name of a file on the control machine is empty", "name the file");
        }
        try {
            if (name.equals("~") || name.startsWith("~/")) {
                return List.of(Path.of(LocalUser.home() + name.substring(1)));
            }
            if (name.startsWith("/")) {
                return List.of(Path.of(name));
            }
            return folders.stream()
                    .flatMap(folder -> Stream.of(folder.resolve(subfolder).resolve(name), folder.resolve(name)))
                    .distinct()
                    .toList();
        } catch (InvalidPathException e) {
            throw new InputException(
                    "\"" + name + "\" cannot name a file here: " + e.getReason(),
                    "check the name, and that the locale is a UTF-8 one");
        }
    }
}
