package org.woolyprovision.engine.inventory;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.Diagnostics;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.yaml.Folders;
import org.woolyprovision.engine.yaml.SourceText;
import org.woolyprovision.engine.yaml.TomlFiles;
import org.woolyprovision.engine.yaml.YamlNode;

/** Reads what {@code -i} names: a file, a script, a folder of those, or a list of hosts with commas. */
final class InventorySources {
    private static final Set<String> YAML_ENDINGS = Set.of(".yml", ".yaml", ".json");
    private static final Pattern YAML_START = Pattern.compile("---.*|\\{.*|[\\w-]+:(\\s.*)?");

    private final HostGraph graph;
    private final Diagnostics problems;
    private final InventoryOptions options;

    InventorySources(HostGraph graph, Diagnostics problems, InventoryOptions options) {
        this.options = options;
        this.graph = graph;
        this.problems = problems;
    }

    /** Reads a source, and gives the folder in which its {@code group_vars} and {@code host_vars} would be. */
    Optional<Path> read(String source) {
        Path path = Folders.resolve(Path.of(""), source);
        if (!source.isEmpty() && Files.exists(path)) {
            readPath(path);
            return Optional.of(Files.isDirectory(path) ? path : Folders.holding(path));
        }
        if (source.contains(",")) {
            problems.check(() -> readList(source));
        } else {
            problems.add(Diagnostic.of("the inventory \"" + source + "\" does not exist")
                    .suggesting(
                            Folders.nameOf(path),
                            Folders.names(Folders.holding(path)),
                            "give -i a file, a folder, or hosts with a comma, as in -i gpu01,"));
        }
        return Optional.empty();
    }

    private void readList(String list) {
        graph.enter(Optional.empty(), false);
        SourceText source = SourceText.of(list, "-i");
        int column = 1;
        for (String entry : list.split(",")) {
            SourceRange place = source.range(1, column, entry.length());
            column += entry.length() + 1;
            if (entry.contains("[") && !entry.strip().matches("\\[[^]]+]:\\d+")) {
                throw new InputException(Diagnostic.of("a list of hosts cannot hold ranges")
                        .at(place)
                        .withRemedy("name each host, or put the range in an inventory file, as in gpu[01:64]"));
            }
            if (!entry.isBlank()) {
                graph.addEntry(
                        graph.group(HostGraph.UNGROUPED), entry.strip(), place, new YamlNode.Mapping(Map.of(), place));
            }
        }
    }

    private void readPath(Path path) {
        try {
            if (Files.isDirectory(path)) {
                Folders.list(path).stream()
                        .filter(child -> !options.ignores(Folders.nameOf(child)))
                        .forEach(this::readPath);
            } else {
                readFile(path);
            }
        } catch (InputException e) {
            e.diagnostics().forEach(problems::add);
        }
    }

    private void readFile(Path file) {
        if (InventoryScript.isOne(file)) {
            graph.enter(Optional.of(file), false);
            new ScriptInventory(graph, new InventoryScript(file, options.scriptLimit())).read();
            return;
        }
        SourceText source = SourceText.read(file);
        String ending = Folders.endingOf(file);
        boolean toml = ending.equals(TomlFiles.ENDING);
        graph.enter(Optional.of(file), source.wasEncrypted());
        if (toml || YAML_ENDINGS.contains(ending) || (ending.isEmpty() && looksLikeYaml(source))) {
            new YamlInventory(graph, problems, toml).read(source);
            return;
        }
        Diagnostics own = new Diagnostics();
        new IniInventory(graph, own, source).read();
        try {
            own.throwIfAny();
        } catch (InputException e) {
            throw InventoryScript.looksLikeOne(file)
                    ? new InputException(Diagnostic.of("this inventory script is not executable")
                            .at(source.wholeLine(1))
                            .withRemedy("run chmod +x on it, or move it out of the inventory"))
                    : e;
        }
    }

    private static boolean looksLikeYaml(SourceText source) {
        return source.lines().stream()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                .limit(1)
                .anyMatch(YAML_START.asMatchPredicate());
    }
}
