package org.woolyprovision.engine.playbook.load;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.Diagnostics;
import org.woolyprovision.engine.playbook.Keywords;
import org.woolyprovision.engine.playbook.Role;
import org.woolyprovision.engine.yaml.Folders;
import org.woolyprovision.engine.yaml.Yaml;
import org.woolyprovision.engine.yaml.YamlNode;

/**
 * One use of a role, with the uses that its dependencies are.
 *
 * @param entry the keywords that it is listed with
 * @param choices the arguments of {@code import_role} or {@code include_role}, such as {@code tasks_from}
 * @param defaults its own, as are {@code variables} and {@code parameters}
 */
record RoleUse(
        RoleFolder role,
        YamlNode reference,
        Fields entry,
        Fields choices,
        Map<String, Object> parameters,
        Map<String, Object> defaults,
        Map<String, Object> variables,
        boolean allowsDuplicates,
        List<RoleUse> dependencies) {

    /** An entry of a play's {@code roles} or of a role's {@code dependencies}. */
    static RoleUse listed(YamlNode node, Context context) {
        if (!(node instanceof YamlNode.Mapping mapping)) {
            Fields none = new Fields(new YamlNode.Mapping(Map.of(), node.range()), context.problems());
            return read(node, none, none, context);
        }
        Fields fields = new Fields(mapping, context.problems());
        YamlNode reference = mapping.get("role")
                .or(() -> mapping.get("name"))
                .orElseThrow(() -> node.error("this entry names no role", "add \"role: NAME\""));
        return read(reference, fields, fields.filter(key -> false), context);
    }

    /** The role of an {@code import_role} or {@code include_role}. */
    static RoleUse called(Fields arguments, Context context) {
        return read(arguments.mapping().get("name").orElseThrow(), arguments.filter(key -> false), arguments, context);
    }

    private static RoleUse read(YamlNode reference, Fields fields, Fields choices, Context context) {
        Diagnostics problems = context.problems();
        Fields entry = fields.filter(Vocabulary.ROLE::isKeyword).checked(Vocabulary.ROLE);
        Map<String, Object> parameters = KeywordReader.named(fields.filter(key -> !Vocabulary.ROLE.isKeyword(key)));
        RoleFolder role = RoleFolder.find(reference, context);
        Map<String, Object> defaults = problems.attempt(
                        () -> role.variables("defaults", choices.mapping().get("defaults_from")))
                .orElse(Map.of());
        Map<String, Object> variables = problems.attempt(
                        () -> role.variables("vars", choices.mapping().get("vars_from")))
                .orElse(Map.of());
        for (String name : Folders.names(role.folder().resolve("meta"))) {
            if (name.matches("argument_specs\\.(yml|yaml|json)")) {
                problems.add(Diagnostic.of("role \"" + role.name() + "\" has meta/" + name + ", which is not supported")
                        .at(reference.range())
                        .withRemedy("remove that file, and check the role's variables with the assert module"));
            }
        }
        boolean allowsDuplicates = false;
        List<RoleUse> dependencies = new ArrayList<>();
        Optional<Path> metaFile = role.file("meta", Optional.empty());
        if (metaFile.isPresent()) {
            Role asking = new Role(role.name(), role.folder(), Map.of(), Map.of(), Map.of());
            Context inner =
                    context.entering(metaFile.get(), reference).with(KeywordReader.inRole(context.keywords(), asking));
            Fields meta = context.site()
                    .fields(Yaml.read(metaFile.get()), "a role's meta file")
                    .checked(Vocabulary.ROLE_META);
            allowsDuplicates = meta.read("allow_duplicates", value -> Scalars.flag(value, "\"allow_duplicates\""))
                    .orElse(false);
            for (YamlNode node : meta.read("dependencies", value -> value.asList("\"dependencies\""))
                    .orElse(List.of())) {
                problems.attempt(() -> listed(node, inner))
                        .ifPresentOrElse(dependencies::add, context.play().handlers()::someAreUnknown);
            }
        }
        return new RoleUse(
                role, reference, entry, choices, parameters, defaults, variables, allowsDuplicates, dependencies);
    }

    /** One kind of variables of all its dependencies, later over earlier. */
    Map<String, Object> ofDependencies(Function<RoleUse, Map<String, Object>> kind) {
        return KeywordReader.merged(dependencies.stream()
                .map(dependency -> dependency.withDependencies(kind))
                .toList());
    }

    Map<String, Object> withDependencies(Function<RoleUse, Map<String, Object>> kind) {
        return KeywordReader.merged(List.of(ofDependencies(kind), kind.apply(this)));
    }

    /** Two uses are the same when they agree in all of this. */
    List<Object> identity() {
        Keywords own = KeywordReader.extend(Keywords.NONE, entry);
        return List.of(
                role.folder(),
                comparable(parameters),
                comparable(own.variables()),
                own.when().toString(),
                own.tags());
    }

    private static Map<String, String> comparable(Map<String, Object> variables) {
        Map<String, String> texts = new HashMap<>();
        variables.forEach(
                (name, value) -> texts.put(name, value instanceof String ? "'" + value + "'" : String.valueOf(value)));
        return texts;
    }
}
