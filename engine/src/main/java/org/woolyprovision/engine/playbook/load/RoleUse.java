package org.woolyprovision.engine.playbook.load;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.Diagnostics;
import org.woolyprovision.engine.playbook.Block;
import org.woolyprovision.engine.playbook.Keywords;
import org.woolyprovision.engine.playbook.Role;
import org.woolyprovision.engine.yaml.Yaml;
import org.woolyprovision.engine.yaml.YamlNode;

/**
 * One use of a role, with the uses that its dependencies are.
 *
 * @param entry the keywords that it is listed with
 * @param choices the arguments of {@code import_role} or {@code include_role}, such as {@code tasks_from}
 * @param defaults its own, as are {@code variables} and {@code parameters}
 * @param meta its {@code meta/main.yml}
 */
record RoleUse(
        RoleFolder role,
        YamlNode reference,
        StepKeys entry,
        StepKeys choices,
        YamlNode.Mapping givenParameters,
        Map<String, Object> parameters,
        Map<String, Object> defaults,
        Map<String, Object> variables,
        StepKeys meta,
        List<RoleUse> dependencies) {

    /** An entry of a play's {@code roles} or of a role's {@code dependencies}. */
    static RoleUse listed(YamlNode node, Context context) {
        if (!(node instanceof YamlNode.Mapping mapping)) {
            StepKeys none = new StepKeys(new YamlNode.Mapping(Map.of(), node.range()), context.problems());
            return read(node, none, none, context);
        }
        StepKeys fields = new StepKeys(mapping, context.problems());
        return read(reference(mapping), fields, fields.filter(key -> false), context);
    }

    /** The role of an {@code import_role} or {@code include_role}. */
    static RoleUse called(StepKeys arguments, Context context) {
        return read(reference(arguments.mapping()), arguments.filter(key -> false), arguments, context);
    }

    static YamlNode reference(YamlNode.Mapping mapping) {
        return mapping.get("role")
                .or(() -> mapping.get("name"))
                .orElseThrow(() -> mapping.error("this entry names no role", "add \"role: NAME\""));
    }

    private static RoleUse read(YamlNode reference, StepKeys fields, StepKeys choices, Context context) {
        Diagnostics problems = context.problems();
        StepKeys entry = fields.filter(Vocabulary.ROLE::isKeyword).checked(Vocabulary.ROLE);
        StepKeys given = fields.filter(key -> !Vocabulary.ROLE.isKeyword(key));
        Map<String, Object> parameters = KeywordReader.named(given);
        RoleFolder role = RoleFolder.find(reference, context);
        Map<String, Object> defaults = problems.attempt(
                        () -> role.variables("defaults", choices.mapping().get("defaults_from"), context.loading()))
                .orElse(Map.of());
        Map<String, Object> variables = problems.attempt(
                        () -> role.variables("vars", choices.mapping().get("vars_from"), context.loading()))
                .orElse(Map.of());
        StepKeys meta = fields.filter(key -> false);
        List<RoleUse> dependencies = new ArrayList<>();
        Optional<Path> metaFile = role.file("meta", Optional.empty());
        if (metaFile.isPresent()) {
            Role asking = new Role(role.name(), role.folder(), Map.of(), Map.of(), Map.of(), List.of());
            Context inner =
                    context.entering(metaFile.get(), reference).with(KeywordReader.inRole(context.keywords(), asking));
            meta = context.loading()
                    .fields(Yaml.read(metaFile.get()), "a role's meta file")
                    .checked(Vocabulary.ROLE_META);
            meta.readEach("collections", KeywordReader::collection);
            for (YamlNode node : meta.read("dependencies", value -> value.asList("\"dependencies\""))
                    .orElse(List.of())) {
                problems.attempt(() -> listed(node, inner))
                        .ifPresentOrElse(dependencies::add, context.play().handlers()::someAreUnknown);
            }
        }
        return new RoleUse(
                role, reference, entry, choices, given.mapping(), parameters, defaults, variables, meta, dependencies);
    }

    /** An option of {@code import_role} or {@code include_role}. */
    boolean choice(String option, boolean usual) {
        return choices.read(option, value -> KeywordValues.flag(value, "\"" + option + "\""))
                .orElse(usual);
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

    Stream<String> dependencyNames() {
        return dependencies.stream()
                .flatMap(dependency -> Stream.concat(dependency.dependencyNames(), Stream.of(dependency.role.name())));
    }

    /** {@code callVariables} are the {@code vars} of an import or include, and absent for any other use. */
    Block.RoleRun run(Optional<Map<String, Object>> callVariables) {
        Keywords own = KeywordReader.extend(Keywords.NONE, entry);
        List<Object> identity = List.of(
                role.name(),
                role.folder(),
                comparable(parameters),
                comparable(own.variables()),
                own.when().toString(),
                own.tags(),
                comparable(
                        choices.filter(key -> key.endsWith("_from")).mapping().rawEntries()),
                callVariables.map(RoleUse::comparable));
        boolean allowed = meta.read("allow_duplicates", value -> KeywordValues.flag(value, "\"allow_duplicates\""))
                .orElse(false);
        return new Block.RoleRun(identity, callVariables.isPresent() ? choice("allow_duplicates", true) : allowed);
    }

    private static Map<String, String> comparable(Map<String, Object> variables) {
        Map<String, String> texts = new HashMap<>();
        variables.forEach(
                (name, value) -> texts.put(name, value instanceof String ? "'" + value + "'" : String.valueOf(value)));
        return texts;
    }
}
