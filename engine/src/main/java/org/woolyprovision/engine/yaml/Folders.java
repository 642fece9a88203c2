package org.woolyprovision.engine.yaml;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.InputException;

/** Looks into the folders of a site. */
public final class Folders {
    private Folders() {}

    /** What a folder holds, sorted by name; nothing where there is no such folder. */
    public static List<Path> list(Path folder) {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> children = Files.list(folder)) {
            return children.sorted(Comparator.comparing(Folders::nameOf)).toList();
        } catch (IOException | UncheckedIOException e) {
            throw new InputException(
                    "cannot list the folder " + SourceText.nameOf(folder), "make it readable to your user");
        }
    }

    /** The names of what a folder holds. */
    public static List<String> names(Path folder) {
        return list(folder).stream().map(Folders::nameOf).toList();
    }

    /** A name that the user wrote, taken from {@code folder}. Outside a UTF-8 locale, not every name makes a path. */
    public static Path resolve(Path folder, String name) {
        try {
            return folder.resolve(name);
        } catch (InvalidPathException e) {
            throw new InputException(
                    "\"" + name + "\" cannot name a file here: " + e.getReason(),
                    "check the name, and that the locale is a UTF-8 one");
        }
    }

    /** The folder that holds a file, as an absolute path. */
    public static Path holding(Path file) {
        Path absolute = file.toAbsolutePath().normalize();
        return Objects.requireNonNullElse(absolute.getParent(), absolute);
    }

    /** The last part of a path. */
    public static String nameOf(Path path) {
        return Objects.toString(path.getFileName(), "");
    }

    /** The end of a file's name from its last dot, or nothing. */
    public static String endingOf(Path path) {
        String name = nameOf(path);
        int dot = name.lastIndexOf('.');
        return dot > 0 ? name.substring(dot) : "";
    }
}
