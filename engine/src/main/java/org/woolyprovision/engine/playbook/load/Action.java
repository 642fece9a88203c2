package org.woolyprovision.engine.playbook.load;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Template;
import org.woolyprovision.engine.module.ModuleRegistry;
import org.woolyprovision.engine.yaml.KeyValues;
import org.woolyprovision.engine.yaml.YamlNode;
import org.woolyprovision.engine.yaml.YamlNode.Entry;
import org.woolyprovision.engine.yaml.YamlNode.Mapping;
import org.woolyprovision.engine.yaml.YamlNode.Scalar;

/**
 * The key of a task that says what it does: a module, an import, an include or {@code meta}.
 *
 * @param name without {@code ansible.builtin.}
 */
record Action(String name, Entry entry) {
    static final Set<String> DIRECTIVES =
            Set.of("import_tasks", "include_tasks", "import_role", "include_role", "meta");

    /** The keys that Ansible takes out of a free-form command line. */
    private static final Set<String> COMMAND_OPTIONS = Set.of(
            "creates", "removes", "chdir", "executable", "warn", "stdin", "stdin_add_newline", "strip_empty_ends");

    static String shortName(String key) {
        return key.replaceFirst("^ansible\\.(builtin|legacy)\\.", "");
    }

    static Action find(StepKeys task, ModuleRegistry modules) {
        List<Entry> candidates = List.copyOf(
                task.filter(key -> !Vocabulary.HANDLER.isKeyword(key)).mapping().entries());
        List<Entry> known = candidates.stream()
                .filter(entry -> DIRECTIVES.contains(shortName(entry.key()))
                        || modules.find(entry.key()).isPresent())
                .toList();
        List<Entry> legacy =
                List.copyOf(task.filter(LegacyAction.KEYS::contains).mapping().entries());
        if (!legacy.isEmpty()) {
            return LegacyAction.read(task, legacy, known, modules);
        }
        if (known.isEmpty()) {
            throw new InputException(UnknownModules.explain(task, candidates, modules));
        }
        return new Action(shortName(known.get(0).key()), known.get(0));
    }

    /** A task's keywords, with the {@code delegate_to} that {@code local_action} stands for. */
    static StepKeys withItsDelegate(StepKeys task) {
        Map<String, Entry> keys = new LinkedHashMap<>(task.mapping().byKey());
        task.mapping()
                .entry("local_action")
                .map(Entry::keyRange)
                .ifPresent(place -> keys.put(
                        "delegate_to",
                        new Entry("delegate_to", place, new Scalar("localhost", "localhost", false, place))));
        return new StepKeys(new Mapping(keys, task.range()), task.problems());
    }

    InputException error(String summary, String remedy) {
        return new InputException(Diagnostic.of(summary).at(entry.keyRange()).withRemedy(remedy));
    }

    /** An import's or include's arguments. Free text is the argument {@code main}, which is required. */
    StepKeys arguments(StepKeys task, String main, Set<String> supported) {
        Map<String, Entry> arguments = arguments(task, Optional.of(main), supported::contains);
        for (Entry argument : arguments.values()) {
            if (!supported.contains(argument.key())) {
                task.problems()
                        .add(Diagnostic.of("the argument \"" + argument.key() + "\" is not supported for " + name)
                                .at(argument.keyRange())
                                .suggesting(
                                        argument.key(),
                                        supported,
                                        "it takes " + String.join(", ", new TreeSet<>(supported))));
            }
        }
        StepKeys fields =
                new StepKeys(new Mapping(arguments, entry.keyRange()), task.problems()).filter(supported::contains);
        if (fields.mapping().get(main).isEmpty()) {
            throw error(name + " needs the argument \"" + main + "\"", "add \"" + main + ":\", indented under " + name);
        }
        return fields;
    }

    /** A module's arguments, lowest first: those in {@code args}, then its own. Each is a mapping, or a template for one. */
    List<YamlNode> layers(StepKeys task, Optional<String> freeForm) {
        List<YamlNode> layers = new ArrayList<>();
        task.mapping()
                .get("args")
                .ifPresent(value -> layers.add(isAllTemplate(value) ? value : written(value, "\"args\"")));
        if (freeForm.isEmpty() && entry.value() instanceof Scalar text && text.isTemplate()) {
            KeyValues parsed = KeyValues.parse(text, key -> !Template.hasMarkup(key));
            if (parsed.rest().filter(Action::isAllTemplate).isPresent()) {
                layers.addAll(List.of(parsed.rest().get(), parsed.pairs()));
                return layers;
            }
        }
        boolean isCommandLine = Set.of("command", "shell").contains(name);
        Map<String, Entry> own = arguments(
                task.filter(key -> !key.equals("args")),
                freeForm,
                key -> isCommandLine ? COMMAND_OPTIONS.contains(key) : freeForm.isEmpty() || !Template.hasMarkup(key));
        Optional<Entry> twice = freeForm.filter(key -> entry.value() instanceof Scalar
                        && layers.stream()
                                .anyMatch(lower -> lower instanceof Mapping named
                                        && named.entry(key).isPresent()))
                .map(own::get);
        if (twice.isPresent()) {
            throw givenTwice(twice.get().key(), twice.get().value());
        }
        layers.add(new Mapping(own, entry.keyRange()));
        return layers;
    }

    private static InputException givenTwice(String key, YamlNode text) {
        return text.error("\"" + key + "\" is given both as free text and by name", "keep one of the two");
    }

    private static boolean isAllTemplate(YamlNode value) {
        return value instanceof Scalar scalar
                && scalar.isTemplate()
                && scalar.text().strip().matches("(?s)\\{[{%].*[%}]}");
    }

    private Map<String, Entry> arguments(StepKeys task, Optional<String> freeForm, Predicate<String> isOption) {
        Map<String, Entry> arguments = new LinkedHashMap<>();
        task.mapping()
                .get("args")
                .ifPresent(value -> arguments.putAll(written(value, "\"args\"").byKey()));
        if (!(entry.value() instanceof Scalar text) || text.isNull()) {
            arguments.putAll(
                    written(entry.value(), "the arguments of \"" + name + "\"").byKey());
            return arguments;
        }
        if (freeForm.isPresent() && !(text.value() instanceof String)) {
            throw text.error("YAML does not read this as text", "put it in quotes");
        }
        KeyValues parsed = KeyValues.parse(text, isOption);
        arguments.putAll(parsed.pairs().byKey());
        if (parsed.rest().isPresent()) {
            Scalar rest = parsed.rest().get();
            String key = freeForm.orElseThrow(
                    () -> rest.error(
                            "module \"" + name + "\" takes no free text",
                            "write each argument as \"name: value\" on its own line; in name=value text, quote a value that has spaces"));
            if (arguments.put(key, new Entry(key, rest.range(), rest)) != null) {
                throw givenTwice(key, rest);
            }
        }
        return arguments;
    }

    private static Mapping written(YamlNode value, String what) {
        if (value instanceof Scalar scalar && scalar.isTemplate()) {
            throw value.error("a template cannot give all of these arguments at once", "name each argument");
        }
        return value.asMapping(what);
    }
}
