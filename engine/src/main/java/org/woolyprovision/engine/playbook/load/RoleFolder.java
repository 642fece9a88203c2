package org.woolyprovision.engine.playbook.load;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.playbook.Role;
import org.woolyprovision.engine.yaml.Folders;
import org.woolyprovision.engine.yaml.VariableFiles;
import org.woolyprovision.engine.yaml.YamlNode;

/** A role on disk. */
record RoleFolder(String name, Path folder) {
    private static final List<String> ENDINGS = List.of(".yml", ".yaml", ".json", "");

    /** Looks in collections, {@code roles} beside the play, the roles path, beside the role that asks, and beside the play. */
    static RoleFolder find(YamlNode node, Context context) {
        String written = KeywordValues.literal(context.settled(node), "the name of a role");
        boolean bundled = written.startsWith(Loading.BUNDLED_PREFIX);
        String name = bundled ? written.substring(Loading.BUNDLED_PREFIX.length()) : written;
        List<Path> folders = new ArrayList<>();
        if (bundled) {
            folders.add(context.loading().bundledPlaybooks().resolve("roles"));
        } else {
            Optional<RoleFolder> collected = inCollection(name, context);
            if (collected.isPresent()) {
                return collected.get();
            }
            folders.add(context.play().folder().resolve("roles"));
            if (!context.loading().isBundled(context.file())) {
                folders.addAll(context.loading().defaults().rolesPath());
            }
            context.keywords().role().ifPresent(role -> folders.add(Folders.holding(role.folder())));
            folders.add(context.play().folder());
        }
        return FileSearch.first(name, folders, path -> !name.isEmpty() && Files.isDirectory(path))
                .map(folder -> new RoleFolder(name, folder))
                .or(() -> FileSearch.first(name, List.of(Path.of("").toAbsolutePath()), Files::isDirectory)
                        .filter(folder -> name.contains("/"))
                        .map(folder -> new RoleFolder(Folders.nameOf(folder), folder)))
                .orElseThrow(() -> FileSearch.missing("role", name, node, folders));
    }

    /** A role of a collection finds its neighbours by their short names. */
    private static Optional<RoleFolder> inCollection(String written, Context context) {
        String name = context.keywords()
                .role()
                .flatMap(Role::collection)
                .filter(collection -> written.matches("\\w+"))
                .map(collection -> collection + "." + written)
                .orElse(written);
        if (!name.matches("\\w+\\.\\w+\\.\\w+")) {
            return Optional.empty();
        }
        return FileSearch.first(
                        name.replaceFirst("(\\w+)\\.(\\w+)\\.", "ansible_collections/$1/$2/roles/"),
                        KeywordReader.joined(
                                List.of(context.loading().topFolder().resolve("collections")), collectionsPath()),
                        Files::isDirectory)
                .map(folder -> new RoleFolder(name, folder));
    }

    /** The {@code main} file of a part such as {@code tasks}, if there is one, or else the file that was chosen. */
    Optional<Path> file(String part, Optional<YamlNode> chosen) {
        String wanted = chosenName(chosen);
        Optional<Path> file = ENDINGS.stream()
                .map(ending ->
                        Folders.resolve(folder.resolve(part), wanted + ending).normalize())
                .filter(Files::isRegularFile)
                .findFirst();
        if (file.isEmpty() && chosen.isPresent()) {
            throw missing(part, chosen.get());
        }
        return file;
    }

    /** The raw {@code defaults} or {@code vars}. */
    Map<String, Object> variables(String part, Optional<YamlNode> chosen, Loading loading) {
        String wanted = chosenName(chosen);
        if (chosen.isPresent()
                && ENDINGS.stream()
                        .noneMatch(ending -> Files.exists(Folders.resolve(folder.resolve(part), wanted + ending)))) {
            throw missing(part, chosen.get());
        }
        Supplier<Map<String, Object>> read = () -> VariableFiles.readNamed(folder.resolve(part), wanted);
        return loading.isBundled(folder)
                ? loading.read()
                        .variables()
                        .computeIfAbsent(folder.resolve(part).resolve(wanted), file -> read.get())
                : read.get();
    }

    private InputException missing(String part, YamlNode chosen) {
        String wanted = chosenName(Optional.of(chosen));
        return FileSearch.missing(
                "file of " + part,
                wanted.contains(".") ? wanted : wanted + ".yml",
                chosen,
                List.of(folder.resolve(part)));
    }

    static String chosenName(Optional<YamlNode> chosen) {
        return chosen.map(node -> KeywordValues.literal(node, "the name of a role's file"))
                .orElse("main");
    }

    private static List<Path> collectionsPath() {
        String path = Objects.requireNonNullElse(
                System.getenv("ANSIBLE_COLLECTIONS_PATH"), "~/.ansible/collections:/usr/share/ansible/collections");
        return Stream.of(path.split(":"))
                .map(name -> Folders.resolve(Path.of("").toAbsolutePath(), FileSearch.expanded(name)))
                .toList();
    }
}
