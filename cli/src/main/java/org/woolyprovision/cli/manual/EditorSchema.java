package org.woolyprovision.cli.manual;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.woolyprovision.engine.module.ArgumentDescription;
import org.woolyprovision.engine.module.ModuleSpec;
import org.woolyprovision.engine.playbook.load.KeywordLists;

/**
 * A JSON Schema for playbooks and files of tasks, by which an editor completes and checks names. It asks for no argument,
 * since {@code args} and {@code module_defaults} may supply any.
 */
public final class EditorSchema {
    private static final Map<String, Object> ANYTHING = Map.of();
    private static final Map<String, Object> TEMPLATE = object("type", "string", "pattern", "\\{[{%]");
    private static final Map<String, Object> STEPS = listOf(reference("step"));

    /** The keywords that hold more of the language. */
    private static final Map<String, Object> NESTED = Map.of(
            "pre_tasks",
            STEPS,
            "tasks",
            STEPS,
            "post_tasks",
            STEPS,
            "handlers",
            STEPS,
            "block",
            STEPS,
            "rescue",
            STEPS,
            "always",
            STEPS,
            "loop_control",
            reference("loop_control"));

    private EditorSchema() {}

    public static Map<String, Object> of(List<ModuleSpec> modules) {
        KeywordLists words = KeywordLists.supported();
        Map<String, Object> definitions = new TreeMap<>();
        Map<String, Object> task = keywords(words.task());
        words.directives().forEach(name -> putSpellings(task, name, ANYTHING));
        for (ModuleSpec module :
                modules.stream().filter(each -> !each.isGuard()).toList()) {
            String definition = "module." + module.name();
            definitions.put(definition, module(module));
            module.names().forEach(name -> putSpellings(task, name, reference(definition)));
        }
        Map<String, Object> playbookImport = keywords(words.playbookImport());
        putSpellings(playbookImport, "import_playbook", object("type", "string"));
        Map<String, Object> withLoops = closed(task);
        withLoops.put("patternProperties", object("^with_", ANYTHING));
        definitions.put("loop_control", closed(keywords(words.loopControl())));
        definitions.put("step", choice("block", closed(keywords(words.block())), withLoops));
        definitions.put(
                "entry",
                choice(
                        "hosts",
                        closed(keywords(words.play())),
                        object("anyOf", List.of(reference("step"), closed(playbookImport)))));
        Map<String, Object> schema = listOf(reference("entry"));
        schema.putAll(object(
                "$schema", "http://json-schema.org/draft-07/schema#",
                "title", "A wooly-provision playbook, or a file of tasks",
                "definitions", definitions));
        return schema;
    }

    private static void putSpellings(Map<String, Object> properties, String name, Object schema) {
        Stream.of("", "ansible.builtin.", "ansible.legacy.").forEach(prefix -> properties.put(prefix + name, schema));
    }

    private static Map<String, Object> module(ModuleSpec module) {
        Map<String, Object> arguments = new TreeMap<>();
        for (ArgumentDescription argument : module.arguments()) {
            Stream.concat(Stream.of(argument.name()), argument.aliases().stream())
                    .forEach(name -> arguments.put(name, argument(argument)));
        }
        return object(
                "description", module.doc().strip(),
                "type", List.of("object", "string", "null"),
                "properties", arguments,
                "additionalProperties", module.takesOtherArguments());
    }

    private static Map<String, Object> argument(ArgumentDescription argument) {
        Map<String, Object> schema = object(
                "description",
                argument.doc().strip()
                        + (argument.required() ? " Required." : "")
                        + argument.defaultValue()
                                .map(value -> " Default: " + value)
                                .orElse(""));
        if (argument.type().equals("choice")) {
            // A choice such as "yes" is a boolean to YAML.
            schema.put(
                    "anyOf",
                    List.of(object("enum", argument.choices()), TEMPLATE, object("type", List.of("boolean", "null"))));
        } else if (argument.type().equals("boolean")) {
            schema.put("type", List.of("boolean", "string", "integer", "null"));
        }
        return schema;
    }

    private static Map<String, Object> keywords(Collection<String> words) {
        Map<String, Object> properties = new TreeMap<>();
        words.forEach(word -> properties.put(word, NESTED.getOrDefault(word, ANYTHING)));
        return properties;
    }

    private static Map<String, Object> choice(String key, Object with, Object without) {
        return object("if", object("required", List.of(key)), "then", with, "else", without);
    }

    private static Map<String, Object> closed(Map<String, Object> properties) {
        return object("type", "object", "properties", properties, "additionalProperties", false);
    }

    private static Map<String, Object> listOf(Object items) {
        return object("type", List.of("array", "null"), "items", items);
    }

    private static Map<String, Object> reference(String name) {
        return object("$ref", "#/definitions/" + name);
    }

    private static Map<String, Object> object(Object... keysAndValues) {
        Map<String, Object> object = new TreeMap<>();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            object.put((String) keysAndValues[i], keysAndValues[i + 1]);
        }
        return object;
    }
}
