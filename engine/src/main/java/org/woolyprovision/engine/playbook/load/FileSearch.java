package org.woolyprovision.engine.playbook.load;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.local.LocalUser;
import org.woolyprovision.engine.yaml.Folders;
import org.woolyprovision.engine.yaml.SourceText;
import org.woolyprovision.engine.yaml.YamlNode;

/** Finds the files and roles that a playbook names. */
final class FileSearch {
    private static final int MAX_NESTING = 40;

    private FileSearch() {}

    static Optional<Path> first(String name, List<Path> folders, Predicate<Path> wanted) {
        return folders.stream()
                .map(folder -> Folders.resolve(folder, expanded(name)).normalize())
                .filter(wanted)
                .findFirst();
    }

    static String expanded(String name) {
        return name.startsWith("~/") ? LocalUser.home() + name.substring(1) : name;
    }

    static Path file(String what, YamlNode node, List<Path> folders) {
        String name = KeywordValues.literal(node, "the name of a " + what);
        return first(name, folders, Files::isRegularFile).orElseThrow(() -> missing(what, name, node, folders));
    }

    static InputException missing(String what, String name, YamlNode node, List<Path> folders) {
        String subfolder = name.substring(0, name.lastIndexOf('/') + 1);
        List<String> present = folders.stream()
                .flatMap(folder -> Folders.names(folder.resolve(subfolder)).stream())
                .map(found -> subfolder + found)
                .toList();
        String places = folders.stream().map(SourceText::nameOf).distinct().collect(Collectors.joining(", "));
        return new InputException(Diagnostic.of("the " + what + " \"" + name + "\" was not found")
                .at(node.range())
                .suggesting(name, present, "check the name; it was looked for in " + places));
    }

    /** Adds a file to those being read, unless it is among them. */
    static List<Path> entering(List<Path> open, Path file, YamlNode cause) {
        List<Path> chain = KeywordReader.joined(open, List.of(file));
        if (open.contains(file)) {
            throw cause.error(
                    "these files bring each other in without end: "
                            + chain.subList(open.indexOf(file), chain.size()).stream()
                                    .map(SourceText::nameOf)
                                    .collect(Collectors.joining(" -> ")),
                    "remove one of the links; only an include with a condition may lead back");
        }
        if (open.size() >= MAX_NESTING) {
            throw cause.error(
                    "files bring each other in more than " + MAX_NESTING + " deep",
                    "look for a symbolic link that leads back to its own folder");
        }
        return chain;
    }
}
