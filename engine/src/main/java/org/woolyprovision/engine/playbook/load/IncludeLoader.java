package org.woolyprovision.engine.playbook.load;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.engine.playbook.Include;
import org.woolyprovision.engine.playbook.Keywords;
import org.woolyprovision.engine.playbook.Loop;
import org.woolyprovision.engine.playbook.Step;
import org.woolyprovision.engine.yaml.YamlNode;

/** Reads the imports and includes of task files and roles. */
final class IncludeLoader {
    private static final List<String> ROLE_OPTIONS = List.of(
            "tasks_from",
            "handlers_from",
            "defaults_from",
            "vars_from",
            "public",
            "allow_duplicates",
            "rolespec_validate");

    private IncludeLoader() {}

    /** The steps of an import, each of which has the import's keywords. */
    static List<Step> imported(Action action, StepKeys fields, Context outer) {
        Context context = outer.extend(fields);
        if (!isOfRole(action)) {
            return StepLoader.ofFile(enterImport(action, fields, context, "tasks"));
        }
        Map<String, YamlNode> settled = new LinkedHashMap<>();
        StepKeys arguments = arguments(action, fields, List.of());
        arguments.mapping().entries().forEach(entry -> settled.put(entry.key(), context.settled(entry.value())));
        return RoleLoader.called(
                new StepKeys(StepLoader.mapping(settled, arguments.range()), context.problems()),
                KeywordReader.variables(fields),
                context,
                true);
    }

    /** {@code subfolder} is the part of a role that holds the file. */
    static Context enterImport(Action action, StepKeys fields, Context context, String subfolder) {
        YamlNode name = context.settled(
                arguments(action, fields, List.of()).mapping().get("file").orElseThrow());
        return context.entering(
                FileSearch.file("file of " + subfolder, name, context.taskFolders(subfolder, false)), name);
    }

    static Include included(Action action, StepKeys fields, Context outer, String subfolder) {
        Map<String, Object> variables = KeywordReader.variables(fields);
        Context shared = outer.with(KeywordReader.including(outer.keywords(), variables));
        Keywords own = KeywordReader.extend(shared.keywords(), fields.filter(key -> !key.equals("vars")))
                .searching(outer.searchPath());
        Optional<Loop> loop = LoopReader.read(fields, action);
        StepKeys arguments = arguments(action, fields, List.of("apply"));
        Context inner = arguments
                .read(
                        "apply",
                        value -> shared.extend(
                                outer.loading().fields(value, "\"apply\"").checked(Vocabulary.APPLY)))
                .orElse(shared);
        IncludeTarget target =
                isOfRole(action) ? new IncludeTarget.OfRole(variables) : new IncludeTarget.OfFile(subfolder);
        return new Include(
                fields.name().orElse(action.name()),
                fields.range(),
                own,
                loop,
                fields.read("register", KeywordValues::variableName),
                new InclusionReader(
                                target,
                                arguments.filter(key -> !key.equals("apply")).mapping(),
                                fields.range(),
                                inner)
                        .read());
    }

    private static boolean isOfRole(Action action) {
        return action.name().endsWith("_role");
    }

    private static StepKeys arguments(Action action, StepKeys fields, List<String> more) {
        if (!isOfRole(action)) {
            return action.arguments(fields, "file", Set.copyOf(KeywordReader.joined(List.of("file"), more)));
        }
        YamlNode written = action.entry().value();
        boolean byRole = written instanceof YamlNode.Mapping mapping
                ? mapping.entry("name").isEmpty() && mapping.entry("role").isPresent()
                : written instanceof YamlNode.Scalar scalar && scalar.text().matches("(?s)(.*\\s)?role=.*");
        String main = byRole ? "role" : "name";
        return action.arguments(
                fields,
                main,
                Stream.of(List.of(main), ROLE_OPTIONS, more)
                        .flatMap(List::stream)
                        .collect(Collectors.toSet()));
    }
}
