package org.woolyprovision.engine.playbook.load;

import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.playbook.Step;
import org.woolyprovision.engine.yaml.Yaml;
import org.woolyprovision.engine.yaml.YamlNode;
import org.woolyprovision.engine.yaml.YamlNode.Mapping;

/** Makes the task that holds a role's variables to its {@code argument_specs}. */
final class ArgumentSpecs {
    private static final String KEY = "argument_specs";

    private ArgumentSpecs() {}

    /** No step if the role specifies nothing for the file of tasks that it is entered by. */
    static List<Step> check(RoleUse use, Context context) {
        if (!use.choice("rolespec_validate", true)) {
            return List.of();
        }
        String entryPoint = RoleFolder.chosenName(use.choices().mapping().get("tasks_from"));
        Optional<Mapping> found = holder(use)
                .get(KEY)
                .flatMap(specs -> specs.asMapping("\"" + KEY + "\"").get(entryPoint))
                .map(spec -> spec.asMapping("a specification of arguments"))
                .filter(spec -> !spec.entries().isEmpty());
        if (found.isEmpty()) {
            return List.of();
        }
        Mapping spec = found.get();
        SourceRange place = spec.range();
        Map<String, YamlNode> about = new LinkedHashMap<>();
        about.put("type", StepLoader.text("role", place));
        about.put("name", StepLoader.text(use.role().name(), place));
        about.put("argument_spec_name", StepLoader.text(entryPoint, place));
        about.put("path", StepLoader.text(use.role().folder().toString(), place));
        return StepLoader.implicit(
                "Validating arguments against arg spec '" + entryPoint + "'"
                        + spec.get("short_description")
                                .map(text -> " - "
                                        + text.asScalar("\"short_description\"").text())
                                .orElse(""),
                "validate_argument_spec",
                Map.of(
                        "argument_spec", options(spec.get("options").orElse(new Mapping(Map.of(), place))),
                        "provided_arguments", use.givenParameters(),
                        "validate_args_context", StepLoader.mapping(about, place)),
                true,
                place,
                context);
    }

    private static Mapping holder(RoleUse use) {
        return Stream.of(".yml", ".yaml", ".json")
                .map(ending -> use.role().folder().resolve("meta").resolve(KEY + ending))
                .filter(Files::isRegularFile)
                .findFirst()
                .map(file -> Yaml.read(file).asMapping("a role's " + KEY))
                .orElse(use.meta().mapping());
    }

    /** Without their descriptions, whose examples of templates are not meant to be filled in. */
    private static Mapping options(YamlNode written) {
        Map<String, YamlNode> options = new LinkedHashMap<>();
        for (YamlNode.Entry option : written.asMapping("\"options\"").entries()) {
            Map<String, YamlNode> rules = new LinkedHashMap<>();
            option.value().asMapping("an option").entries().stream()
                    .filter(rule -> !rule.key().equals("description"))
                    .forEach(rule ->
                            rules.put(rule.key(), rule.key().equals("options") ? options(rule.value()) : rule.value()));
            options.put(option.key(), StepLoader.mapping(rules, option.keyRange()));
        }
        return StepLoader.mapping(options, written.range());
    }
}
