package org.woolyprovision.engine.playbook.load;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.expression.Values;
import org.woolyprovision.engine.playbook.Play;
import org.woolyprovision.engine.playbook.VariablesFile;
import org.woolyprovision.engine.yaml.Folders;
import org.woolyprovision.engine.yaml.VariableFiles;
import org.woolyprovision.engine.yaml.YamlNode;

/** Reads a play's {@code vars} and {@code vars_files}. */
final class PlayVariables {
    private static final String WHAT = "the name of a file of variables";

    private final List<Path> folders;
    private final Map<String, Optional<Map<String, Object>>> byName = new ConcurrentHashMap<>();

    private PlayVariables(Path folder) {
        this.folders = List.of(folder.resolve("vars"), folder);
    }

    static PlayParts read(StepKeys play, Imports imports) {
        Path folder = Folders.holding(imports.file());
        PlayVariables reader = new PlayVariables(folder);
        List<Map<String, Object>> layers = new ArrayList<>(List.of(KeywordReader.variables(play), imports.variables()));
        List<VariablesFile> late = new ArrayList<>();
        List<String> warnings = new ArrayList<>();
        // An item may be a list of alternatives.
        for (List<YamlNode> names : play.readEach("vars_files", YamlNode::oneOrMany)) {
            play.problems().attempt(() -> {
                List<Object> raw = names.stream()
                        .map(name -> KeywordValues.text(name, WHAT))
                        .toList();
                if (names.stream().anyMatch(Names::isTemplate)) {
                    return late.add(scope -> reader.first(raw, scope).orElse(Map.of()));
                }
                Optional<Map<String, Object>> found = reader.first(raw, Scope.of(Map.of()));
                if (found.isEmpty() && !names.isEmpty()) {
                    warnings.add(
                            FileSearch.missing("file of variables", raw.get(0).toString(), names.get(0), reader.folders)
                                    .getMessage());
                }
                return late.isEmpty() ? layers.add(found.orElse(Map.of())) : late.add(scope -> found.orElse(Map.of()));
            });
        }
        PlayParts parts = new PlayParts(Play.of(folder, KeywordReader.merged(layers), List.copyOf(late)));
        parts.warnings().addAll(warnings);
        return parts;
    }

    private Optional<Map<String, Object>> first(List<Object> names, Scope scope) {
        for (Object raw : names) {
            Object name = Values.resolve(raw, scope);
            if (!(name instanceof String text)) {
                throw new InputException(
                        WHAT + " must be text, and " + raw + " gives " + Values.typeName(name),
                        "name one file in each item");
            }
            Optional<Map<String, Object>> found = byName.computeIfAbsent(
                    text,
                    key -> FileSearch.first(key, folders, Files::isRegularFile).map(VariableFiles::read));
            if (found.isPresent()) {
                return found;
            }
        }
        return Optional.empty();
    }
}
