package org.woolyprovision.engine.playbook.load;

import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.playbook.BlockGuard;
import org.woolyprovision.engine.playbook.Keywords;
import org.woolyprovision.engine.playbook.Keywords.Setting;
import org.woolyprovision.engine.playbook.Role;
import org.woolyprovision.engine.yaml.YamlNode;

/** Lays the keywords of a play, role, block or task over those that it inherits. */
final class KeywordReader {
    private KeywordReader() {}

    static Keywords extend(Keywords outer, StepKeys fields) {
        Set<String> tags = new LinkedHashSet<>(outer.tags());
        fields.read("tags", KeywordReader::tags).ifPresent(tags::addAll);
        Map<Setting, Object> settings = new EnumMap<>(Setting.class);
        settings.putAll(outer.settings());
        Map<Setting, List<Object>> overridden = new HashMap<>(outer.overridden());
        for (Setting setting : Setting.values()) {
            String key = setting.name().toLowerCase(Locale.ROOT);
            fields.read(key, value -> setting(setting, "\"" + key + "\"", value))
                    .map(value -> settings.put(setting, value))
                    .ifPresent(old -> overridden.merge(setting, List.of(old), (older, newer) -> joined(newer, older)));
        }
        fields.readEach("collections", KeywordReader::collection);
        return new Keywords(
                joined(outer.when(), fields.readEach("when", KeywordValues::condition)),
                Collections.unmodifiableSet(tags),
                merged(List.of(outer.variables(), variables(fields))),
                outer.includeVariables(),
                joined(outer.environment(), fields.readEach("environment", KeywordReader::environment)),
                Collections.unmodifiableMap(settings),
                outer.role(),
                Map.copyOf(overridden),
                ModuleDefaults.over(outer.moduleDefaults(), fields),
                outer.searchPath());
    }

    /** The raw {@code vars}. */
    static Map<String, Object> variables(StepKeys fields) {
        return fields.read("vars", value -> named(new StepKeys(value.asMapping("\"vars\""), fields.problems())))
                .orElse(Map.of());
    }

    /** Every key as a variable. */
    static Map<String, Object> named(StepKeys fields) {
        fields.mapping()
                .entries()
                .forEach(entry ->
                        fields.problems().attempt(() -> KeywordValues.variableName(entry.key(), entry.keyRange())));
        fields.mapping()
                .entry(BlockGuard.VARIABLE)
                .ifPresent(entry -> fields.problems()
                        .add(Diagnostic.of(BlockGuard.VARIABLE + " would guard nothing here")
                                .at(entry.keyRange())
                                .withRemedy("put the tasks in a block, and move it to that block's vars")));
        return fields.problems().attempt(fields.mapping()::rawEntries).orElse(Map.of());
    }

    static Keywords including(Keywords outer, Map<String, Object> variables) {
        return new Keywords(
                outer.when(),
                outer.tags(),
                outer.variables(),
                merged(List.of(outer.includeVariables(), variables)),
                outer.environment(),
                outer.settings(),
                outer.role(),
                outer.overridden(),
                outer.moduleDefaults(),
                outer.searchPath());
    }

    static Keywords inRole(Keywords outer, Role role) {
        return new Keywords(
                outer.when(),
                outer.tags(),
                outer.variables(),
                outer.includeVariables(),
                outer.environment(),
                outer.settings(),
                Optional.of(role),
                outer.overridden(),
                outer.moduleDefaults(),
                outer.searchPath());
    }

    /** Later layers win. */
    static Map<String, Object> merged(List<Map<String, Object>> layers) {
        Map<String, Object> merged = new LinkedHashMap<>();
        layers.forEach(merged::putAll);
        return Collections.unmodifiableMap(merged);
    }

    static <T> List<T> joined(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    private static Object setting(Setting setting, String what, YamlNode value) {
        return switch (setting) {
            case BECOME_EXE, BECOME_FLAGS, BECOME_USER, DELEGATE_TO, REMOTE_USER -> KeywordValues.text(value, what);
            case CONNECTION ->
                value.asScalar(what).isTemplate()
                        ? KeywordValues.text(value, what)
                        : KeywordValues.oneOf(value, "connection", List.of("ssh", "local"));
            case BECOME_METHOD ->
                value.asScalar(what).isTemplate()
                        ? KeywordValues.text(value, what)
                        : KeywordValues.oneOf(value, "become_method", List.of("sudo"));
            case PORT, THROTTLE, TIMEOUT -> KeywordValues.numberOrTemplate(value, what, true);
            default -> KeywordValues.flagOrTemplate(value, what);
        };
    }

    /** Any other collection could give a short name another meaning. */
    static String collection(YamlNode value) {
        String name = KeywordValues.literal(value, "a collection's name");
        if (!Set.of("ansible.builtin", "ansible.legacy", "ansible.posix", "community.general", "wooly.provision")
                .contains(name)) {
            throw value.error(
                    "the collection \"" + name + "\" is not supported",
                    "take it off the list; a task that needs one of its modules is then named");
        }
        return name;
    }

    private static List<String> tags(YamlNode value) {
        if (value instanceof YamlNode.Sequence list) {
            return list.items().stream()
                    .flatMap(item -> item instanceof YamlNode.Sequence
                            ? tags(item).stream()
                            : Stream.of(KeywordValues.literal(item, "a tag")))
                    .toList();
        }
        return Arrays.stream(KeywordValues.literal(value, "a tag").split(","))
                .map(String::strip)
                .toList();
    }

    private static Object environment(YamlNode value) {
        return value instanceof YamlNode.Scalar scalar && scalar.isTemplate()
                ? KeywordValues.text(value, "\"environment\"")
                : value.asMapping("\"environment\"").rawEntries();
    }
}
