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
            acl alternatives archive authorized_key docker_container docker_image filesystem firewalld ini_file
            kernel_blacklist locale_gen lvg lvol make modprobe mount mysql_db mysql_user nmcli openssh_keypair pam_limits
            pamd parted seboolean sefcontext selinux synchronize sysctl timezone ufw zypper""".split("\\s+"));

    /** What to do instead, by a pattern of the module's name without its collection. */
    private static final Map<String, String> NEAREST = Map.ofEntries(
            Map.entry("synchronize", "use \"copy\", which also takes a folder"),
            Map.entry("assemble", "use \"template\", with a loop over the parts"),
            Map.entry(
                    "ini_file|authorized_key|known_hosts|pam_limits|pamd|kernel_blacklist",
                    "edit the file with \"lineinfile\" or \"blockinfile\""),
            Map.entry(
                    "(apt|deb822|yum)_repository",
                    "write the repository's file with \"copy\", and give the next package task \"update_cache\""),
            Map.entry("apt_key", "put the key in /etc/apt/keyrings with \"get_url\", and name it in signed-by"),
            Map.entry("cron", "write a file in /etc/cron.d with \"copy\""),
            Map.entry(
                    "sysctl", "write a file in /etc/sysctl.d with \"copy\", and load it with \"command\" in a handler"),
            Map.entry("uri", "use \"get_url\" for a download, \"wait_for\" for a port, or \"command\" with curl"),
            Map.entry("git|subversion", "use \"unarchive\" for a release, or \"command\" with \"creates\""),
            Map.entry("sysvinit", "use \"service\", if the host runs systemd"),
            Map.entry("mount_facts", "use \"setup\", which sets ansible_mounts"),
            Map.entry("wait_for_connection", "use \"wait_for\" on the SSH port, delegated to localhost"),
            Map.entry("reboot", "drain the node and restart it outside the run, or run this task with Ansible"),
            Map.entry(
                    "group_by|add_host",
                    "name the hosts and groups in the inventory, which may be a script, and choose by facts with"
                            + " \"when\" or include_vars"));

    private UnknownModules() {}

    static List<Diagnostic> explain(StepKeys task, List<Entry> candidates, ModuleRegistry modules) {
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
                || (name.matches("\\w+\\.\\w+\\.\\w+") && !name.startsWith(Loading.BUNDLED_PREFIX));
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
                    .withRemedy(NEAREST.entrySet().stream()
                            .filter(nearest -> lastPart.matches(nearest.getKey()))
                            .map(Map.Entry::getValue)
                            .findFirst()
                            .orElse("use \"command\" with \"creates\", or run this task with Ansible"));
        }
        return Diagnostic.of("unknown module \"" + name + "\"")
                .at(entry.keyRange())
                .suggesting(name, actions, "the modules are " + String.join(", ", new TreeSet<>(actions)));
    }
}
