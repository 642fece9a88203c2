package org.woolyprovision.engine.playbook.load;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.yaml.Folders;
import org.woolyprovision.engine.yaml.VariableFiles;
import org.woolyprovision.engine.yaml.YamlNode;

/** A role on disk. */
record RoleFolder(String name, Path folder) {
    private static final List<String> ENDINGS = List.of(".yml", ".yaml", ".json", "");

    /** Looks in {@code roles} beside the play, beside the role that asks, and beside the play. */
    static RoleFolder find(YamlNode node, Context context) {
        String written = Scalars.literal(node, "the name of a role");
        boolean bundled = written.startsWith(Site.BUNDLED_PREFIX);
        String name = bundled ? written.substring(Site.BUNDLED_PREFIX.length()) : written;
        List<Path> folders = new ArrayList<>();
        if (bundled) {
            folders.add(context.site().bundledPlaybooks().resolve("roles"));
        } else {
            folders.add(context.play().folder().resolve("roles"));
            folders.addAll(context.site().defaults().rolesPath());
            context.keywords().role().ifPresent(role -> folders.add(Folders.holding(role.folder())));
            folders.add(context.play().folder());
        }
        Path folder = Lookup.first(name, folders, path -> !name.isEmpty() && Files.isDirectory(path))
                .orElseThrow(() -> Lookup.missing("role", name, node, folders));
        return new RoleFolder(Folders.nameOf(folder), folder);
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
    Map<String, Object> variables(String part, Optional<YamlNode> chosen) {
        String wanted = chosenName(chosen);
        if (chosen.isPresent()
                && ENDINGS.stream()
                        .noneMatch(ending -> Files.exists(Folders.resolve(folder.resolve(part), wanted + ending)))) {
            throw missing(part, chosen.get());
        }
        return VariableFiles.readNamed(folder.resolve(part), wanted);
    }

    private InputException missing(String part, YamlNode chosen) {
        String wanted = chosenName(Optional.of(chosen));
        return Lookup.missing(
                "file of " + part,
                wanted.contains(".") ? wanted : wanted + ".yml",
                chosen,
                List.of(folder.resolve(part)));
    }

    private static String chosenName(Optional<YamlNode> chosen) {
        return chosen.map(node -> Scalars.literal(node, "the name of a role's file"))
                .orElse("main");
    }
}
