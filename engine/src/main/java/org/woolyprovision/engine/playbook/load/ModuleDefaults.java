package org.woolyprovision.engine.playbook.load;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.module.ModuleRegistry;
import org.woolyprovision.engine.yaml.YamlNode;

/** Reads {@code module_defaults}, and finds those of a task. */
final class ModuleDefaults {
    /** Ansible's other names for one module. */
    private static final Map<String, String> SAME = Map.of("yum", "dnf", "systemd_service", "systemd");

    private ModuleDefaults() {}

    /** A module's inner defaults replace all of its outer ones. */
    static Map<String, YamlNode> over(Map<String, YamlNode> outer, StepKeys fields) {
        Map<String, YamlNode> all = new HashMap<>(outer);
        for (YamlNode.Mapping part :
                fields.readEach("module_defaults", value -> value.asMapping("\"module_defaults\""))) {
            for (YamlNode.Entry entry : part.entries()) {
                fields.problems().attempt(() -> arguments(entry)).ifPresent(value -> all.put(key(entry.key()), value));
            }
        }
        return Map.copyOf(all);
    }

    private static YamlNode arguments(YamlNode.Entry entry) {
        String name = key(entry.key());
        if (!ModuleRegistry.isInAnsibleCore(name) && !name.startsWith(Loading.BUNDLED_PREFIX)) {
            throw new InputException(Diagnostic.of("module_defaults for \"" + entry.key() + "\" are not supported")
                    .at(entry.keyRange())
                    .withRemedy("name one module of ansible.builtin, or one of ours as " + Loading.BUNDLED_PREFIX
                            + "NAME"));
        }
        return entry.value() instanceof YamlNode.Scalar scalar && scalar.isTemplate()
                ? scalar
                : entry.value().asMapping("the defaults of \"" + name + '"');
    }

    private static String key(String written) {
        String name = Action.shortName(written);
        return SAME.getOrDefault(name, name);
    }

    /** Lowest first. {@code service} also gets the defaults of the module that it stands for. */
    static List<YamlNode> of(Action action, Map<String, YamlNode> defaults) {
        String name = key(action.name());
        if (name.equals("package") && Stream.of("apt", "dnf", "dnf5").anyMatch(defaults::containsKey)) {
            throw action.error(
                    "the module_defaults of apt and dnf are not supported for \"package\"",
                    "call apt or dnf by name, with \"when\" on ansible_pkg_mgr");
        }
        return Stream.of(name.equals("service") ? "systemd" : "", Loading.BUNDLED_PREFIX + name, name)
                .filter(defaults::containsKey)
                .map(defaults::get)
                .toList();
    }
}
