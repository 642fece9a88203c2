package org.woolyprovision.engine.module;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.expression.Json;
import org.woolyprovision.engine.expression.Scope;

/** The modules that tasks can call, by name. */
public final class ModuleRegistry {
    /** The name of the class loader of a site's own modules, which shows in stack frames. */
    public static final String SITE_LOADER = "module_jars";

    private static final String OUR_PREFIX = "wooly.provision.";
    private static final List<String> ANSIBLE_PREFIXES = List.of("ansible.builtin.", "ansible.legacy.");

    /** The modules of ansible-core 2.19, which alone answer to Ansible's prefixes. */
    private static final Set<String> ANSIBLE_NAMES = Set.of("""
            add_host apt apt_key apt_repository assemble assert async_status blockinfile command copy cron
            deb822_repository debconf debug dnf dnf5 dpkg_selections expect fail fetch file find gather_facts get_url
            getent git group group_by hostname include_vars iptables known_hosts lineinfile mount_facts package
            package_facts pause ping pip raw reboot replace rpm_key script service service_facts set_fact set_stats
            setup shell slurp stat subversion systemd systemd_service sysvinit tempfile template unarchive uri user
            validate_argument_spec wait_for wait_for_connection yum yum_repository
            """.split("\\s+"));

    private final Map<String, ModuleSpec> byName = new TreeMap<>();

    private ModuleRegistry() {}

    /** Every module on the class path. */
    public static ModuleRegistry load() {
        return load(List.of());
    }

    /** Every module on the class path, and in a site's own jars. */
    public static ModuleRegistry load(List<Path> jars) {
        ModuleRegistry registry = new ModuleRegistry();
        ModuleJars.modules(jars).forEach(registry::add);
        return registry;
    }

    public static ModuleRegistry of(TaskModule<?>... modules) {
        ModuleRegistry registry = new ModuleRegistry();
        Arrays.stream(modules).forEach(registry::add);
        return registry;
    }

    private void add(TaskModule<?> module) {
        ModuleSpec spec = new ModuleSpec(module);
        for (String name : spec.names()) {
            ModuleSpec other = byName.put(name, spec);
            if (other != null) {
                throw new InputException(
                        "two modules are named \"" + name + "\": "
                                + other.module().getClass().getName() + " and "
                                + module.getClass().getName(),
                        "rename one, or take its jar out of module_jars");
            }
        }
    }

    public Optional<ModuleSpec> find(String name) {
        return Optional.ofNullable(byName.get(withoutPrefix(name)));
    }

    /**
     * A call that a journal has kept. Its arguments are text from a host, so nothing in them is evaluated.
     *
     * @throws InputException if this program has no such module, or the arguments do not fit it
     */
    public BoundCall recall(String module, String json, SourceRange where) {
        ModuleSpec spec = find(module)
                .filter(found -> found.module() instanceof Rereading<?> || found.isGuard())
                .orElseThrow(() -> new InputException(
                        "the journal asks to repeat the module \"" + module + "\", which this program lacks",
                        "use the program and the module jars that made the run"));
        Map<String, Argument> arguments = new LinkedHashMap<>();
        if (Json.read(json) instanceof Map<?, ?> values) {
            values.forEach((name, value) -> arguments.put(String.valueOf(name), new Argument(value, where, where)));
        }
        return spec.call(arguments, where).bind(Scope.of(Map.of()), new SearchPath(List.of()));
    }

    private static String withoutPrefix(String name) {
        for (String prefix : ANSIBLE_PREFIXES) {
            if (name.startsWith(prefix) && ANSIBLE_NAMES.contains(name.substring(prefix.length()))) {
                return name.substring(prefix.length());
            }
        }
        return name.startsWith(OUR_PREFIX) ? name.substring(OUR_PREFIX.length()) : name;
    }

    /** Whether ansible-core has a module of this short name, whether or not we do. */
    public static boolean isInAnsibleCore(String name) {
        return ANSIBLE_NAMES.contains(name);
    }

    /** Every short name, other names included, sorted. */
    public Set<String> names() {
        return Collections.unmodifiableSet(byName.keySet());
    }

    /** Each module once, sorted by name. */
    public List<ModuleSpec> all() {
        return byName.values().stream()
                .distinct()
                .sorted(Comparator.comparing(ModuleSpec::name))
                .toList();
    }
}
