package org.woolyprovision.wooly.client;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.wooly.archive.Archives;

/** Takes the libraries out of an archive. */
final class LibraryArchive {
    static final int MOST_GIBIBYTES = 16;

    private final Path archive;
    private final String shown;
    private final List<String> paths = new ArrayList<>();
    private final Map<String, String> links = new HashMap<>();

    private LibraryArchive(Path archive, String shown) {
        this.archive = archive;
        this.shown = shown;
    }

    /** Finds the names at any depth. Only they are written, as plain files, so no entry can lead out of the folder. */
    static void unpack(Path archive, String shown, List<String> names, Path folder) {
        try {
            new LibraryArchive(archive, shown).unpack(names, folder);
        } catch (IOException e) {
            throw new InputException(
                    shown + " cannot be unpacked: " + e.getMessage(),
                    "give a folder, or a whole tar, tar.gz, tar.bz2 or zip archive");
        }
        names.forEach(name -> Elf.require(folder.resolve(name), name + " in " + shown));
    }

    // A link may come after its target, so the first pass only lists.
    private void unpack(List<String> names, Path folder) throws IOException {
        Archives.read(archive, MOST_GIBIBYTES, (path, target, content) -> {
            paths.add(path);
            target.ifPresent(text -> links.put(path, text));
        });
        Map<String, List<Path>> copies = new HashMap<>();
        List<String> missing = new ArrayList<>();
        for (String name : names) {
            fileBehind(name)
                    .ifPresentOrElse(
                            path -> copies.computeIfAbsent(path, key -> new ArrayList<>())
                                    .add(folder.resolve(name)),
                            () -> missing.add(name));
        }
        if (!missing.isEmpty()) {
            throw new InputException(
                    shown + " lacks " + String.join(", ", missing),
                    "add them, as files or as links to files in the archive, or list this release's names in wooly_client_files");
        }
        Archives.read(archive, MOST_GIBIBYTES, (path, target, content) -> {
            List<Path> files = copies.getOrDefault(path, List.of());
            for (Path file : files) {
                if (file.equals(files.get(0))) {
                    Files.copy(content, file);
                } else {
                    Files.copy(files.get(0), file);
                }
            }
        });
    }

    /** Links are followed by their targets' last names, which also serves those that are absolute. */
    private Optional<String> fileBehind(String name) {
        Set<String> seen = new HashSet<>();
        Optional<String> path = pathOf(name);
        while (path.isPresent() && links.containsKey(path.get())) {
            if (!seen.add(path.get())) {
                return Optional.empty();
            }
            path = path.map(links::get).flatMap(target -> pathOf(lastName(target)));
        }
        return path;
    }

    private Optional<String> pathOf(String name) {
        List<String> found =
                paths.stream().filter(path -> lastName(path).equals(name)).toList();
        if (found.size() > 1) {
            throw new InputException(
                    shown + " holds " + name + " twice", "unpack it, and name the right folder in wooly_client_source");
        }
        return found.stream().findFirst();
    }

    private static String lastName(String path) {
        return path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
    }
}
