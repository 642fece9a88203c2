package org.woolyprovision.engine.playbook.load;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.Spelling;
import org.woolyprovision.engine.module.ModuleRegistry;
import org.woolyprovision.engine.yaml.YamlNode.Entry;

/** Explains a task in which no key names a module that we have. */
final class UnknownModules {
    /** The modules of collections that cluster roles often call by their short names. */
    private static final Set<String> FROM_COLLECTIONS = Set.of("""
            acl alternatives archive authorized_key docker_container docker_image filesystem firewalld ini_file make
            modprobe mount pam_limits seboolean selinux synchronize sysctl timezone ufw zypper""".split("\\s+"));

    private static final Map<String, String> NEAREST = Map.ofEntries(
            Map.entry("dnf5", "dnf"),
            Map.entry("zypper", "package"),
            Map.entry("synchronize", "copy"),
            Map.entry("gather_facts", "setup"),
            Map.entry("ini_file", "lineinfile"),
            Map.entry("replace", "lineinfile"),
            Map.entry("blockinfile", "lineinfile"));

    private UnknownModules() {}

    static List<Diagnostic> explain(Fields task, List<Entry> candidates, ModuleRegistry modules) {
        List<String> actions = new ArrayList<>(modules.names());
        actions.addAll(Action.DIRECTIVES);
        actions.add("block");
        Optional<Entry> meant = candidates.stream()
                .filter(entry -> isAnsibles(entry.key()))
                .findFirst()
                .or(() -> candidates.stream()
                        .filter(entry -> Spelling.nearest(Action.shortName(entry.key()), actions)
                                .isPresent())
                        .findFirst())
                .or(() -> candidates.stream()
                        .filter(entry -> Spelling.nearest(entry.key(), Vocabulary.HANDLER.supported())
                                .isEmpty())
                        .findFirst());
        List<Diagnostic> found = new ArrayList<>();
        meant.ifPresent(entry -> found.add(refuse(entry, actions)));
        for (Entry entry : task.mapping().entries()) {
            boolean explained = meant.filter(entry::equals).isPresent();
            if (!explained
                    && !Vocabulary.HANDLER.supported().contains(entry.key())
                    && !Set.of("rescue", "always").contains(entry.key())) {
                found.add(Vocabulary.TASK.refuse(entry));
            }
        }
        if (found.isEmpty()) {
            found.add(Diagnostic.of("this task calls no module")
                    .at(task.range())
                    .withRemedy("add one; if the next line has it, remove that line's dash"));
        }
        return found;
    }

    private static boolean isAnsibles(String key) {
        String name = Action.shortName(key);
        return ModuleRegistry.isInAnsibleCore(name)
                || FROM_COLLECTIONS.contains(name)
                || (name.matches("\\w+\\.\\w+\\.\\w+") && !name.startsWith(Site.BUNDLED_PREFIX));
    }

    private static Diagnostic refuse(Entry entry, List<String> actions) {
        String name = Action.shortName(entry.key());
        if (Set.of("import_playbook", "hosts", "tasks", "rescue", "always").contains(name)) {
            return Diagnostic.of("\"" + name + "\" cannot be used on a task")
                    .at(entry.keyRange())
                    .withRemedy(
                            name.equals("rescue") || name.equals("always")
                                    ? "line it up with its \"block\", without a dash"
                                    : "it belongs at the top level of a playbook; a file of tasks is a plain list of tasks");
        }
        if (name.equals("group_by") || name.equals("add_host")) {
            return Diagnostic.of("the Ansible module \"" + name + "\" is not supported")
                    .at(entry.keyRange())
                    .withRemedy(
                            "name the hosts and groups in the inventory, which may be a script, and choose by facts with"
                                    + " \"when\" or include_vars");
        }
        if (name.equals("include")) {
            return Diagnostic.of("\"include\" is not supported")
                    .at(entry.keyRange())
                    .withRemedy("use import_tasks or include_tasks");
        }
        String lastPart = name.substring(name.lastIndexOf('.') + 1);
        if (actions.contains(lastPart)) {
            return Diagnostic.of("unknown module \"" + entry.key() + "\"")
                    .at(entry.keyRange())
                    .withRemedy("did you mean \"" + lastPart + "\"?");
        }
        if (isAnsibles(name)) {
            return Diagnostic.of("the Ansible module \"" + name + "\" is not supported")
                    .at(entry.keyRange())
                    .withRemedy(Optional.ofNullable(NEAREST.get(name))
                            .filter(actions::contains)
                            .map(nearest -> "the nearest that we have is \"" + nearest + "\"")
                            .orElse("use \"command\" with \"creates\", or run this task with Ansible"));
        }
        return Diagnostic.of("unknown module \"" + name + "\"")
                .at(entry.keyRange())
                .suggesting(name, actions, "the modules are " + String.join(", ", new TreeSet<>(actions)));
    }
}
