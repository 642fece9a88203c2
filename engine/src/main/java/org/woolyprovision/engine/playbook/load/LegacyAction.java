package org.woolyprovision.engine.playbook.load;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Template;
import org.woolyprovision.engine.module.ModuleRegistry;
import org.woolyprovision.engine.yaml.KeyValues;
import org.woolyprovision.engine.yaml.YamlNode;
import org.woolyprovision.engine.yaml.YamlNode.Entry;
import org.woolyprovision.engine.yaml.YamlNode.Mapping;
import org.woolyprovision.engine.yaml.YamlNode.Scalar;

/** Reads {@code action} and {@code local_action}, which have the module's name in their value. */
final class LegacyAction {
    static final Set<String> KEYS = Set.of("action", "local_action");

    private LegacyAction() {}

    /** {@code modules} are the task's keys that name one. */
    static Action read(StepKeys task, List<Entry> legacy, List<Entry> modules, ModuleRegistry registry) {
        Entry given = legacy.get(0);
        Optional<Entry> second =
                Stream.concat(legacy.stream().skip(1), modules.stream()).findFirst();
        if (second.isPresent()) {
            throw new InputException(Diagnostic.of("a task does one thing, and this one has both \"" + given.key()
                            + "\" and \"" + second.get().key() + '"')
                    .at(second.get().keyRange())
                    .withRemedy("start a new task with \"- \""));
        }
        Entry entry = given.value() instanceof Mapping mapping
                ? fromMapping(mapping)
                : fromText(given.value().asScalar('"' + given.key() + '"'));
        String name = Action.shortName(entry.key());
        if (Action.DIRECTIVES.contains(name)) {
            throw given.value()
                    .error(
                            "\"" + name + "\" is not supported under \"" + given.key() + '"',
                            "write \"" + name + ":\" as the key");
        }
        if (registry.find(entry.key()).isEmpty()) {
            throw new InputException(UnknownModules.explain(task, List.of(entry), registry));
        }
        return new Action(name, entry);
    }

    private static Entry fromText(Scalar text) {
        String[] parts = text.text().strip().split("\\s+", 2);
        if (Template.hasMarkup(parts[0])) {
            throw text.error(
                    "a template is not supported in a module's name",
                    "use \"package\" or \"service\", or write one task for each module, with \"when\"");
        }
        return new Entry(
                parts[0],
                text.range(),
                parts.length == 1 ? new Mapping(Map.of(), text.range()) : text.part(parts[1], text.range()));
    }

    private static Entry fromMapping(Mapping mapping) {
        Entry named = fromText(mapping.get("module")
                .orElseThrow(() -> mapping.error("this action names no module", "add \"module: NAME\""))
                .asScalar("\"module\""));
        Map<String, Entry> arguments = new LinkedHashMap<>(mapping.byKey());
        arguments.keySet().removeAll(Set.of("module", "args"));
        if (mapping.byKey().size() == 1) {
            return named;
        }
        arguments.putAll(pairs(named.value()).byKey());
        mapping.get("args").ifPresent(more -> arguments.putAll(pairs(more).byKey()));
        return new Entry(named.key(), named.keyRange(), new Mapping(arguments, mapping.range()));
    }

    private static Mapping pairs(YamlNode value) {
        if (!(value instanceof Scalar text)) {
            return value.asMapping("\"args\"");
        }
        KeyValues parsed = KeyValues.parse(text, key -> true);
        if (parsed.rest().isPresent()) {
            throw text.error(
                    "free text is not supported in an action that is a mapping",
                    "name each argument; a command line is \"cmd\"");
        }
        return parsed.pairs();
    }
}
