package org.woolyprovision.engine.variables;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.expression.Lookups;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.inventory.Inventory;
import org.woolyprovision.engine.lookup.ControlMachine;
import org.woolyprovision.engine.lookup.StepLookups;
import org.woolyprovision.engine.playbook.Keywords;
import org.woolyprovision.engine.playbook.Play;
import org.woolyprovision.engine.playbook.Role;

/** Every variable of one run. */
public final class Variables {
    private static final Map<String, Object> NO_FACTS = Map.of("ansible_facts", Map.of());
    private static final Map<String, Keywords.Setting> IMPLIED_BY =
            Map.of("ansible_user", Keywords.Setting.REMOTE_USER, "ansible_connection", Keywords.Setting.CONNECTION);

    private final Inventory inventory;
    private final ControlMachine machine;
    private final Set<String> hostNames;
    private final Map<String, ? extends @Nullable Object> extra;
    private final Map<String, Object> ofRun;
    private final Map<String, ? extends @Nullable Object> flags;
    private final Map<Path, Map<String, Object>> ofFolder = new ConcurrentHashMap<>();
    private final Map<String, OfHost> hosts = new ConcurrentHashMap<>();

    private record OfHost(
            Map<String, Object> magic,
            Map<String, ? extends @Nullable Object> fromInventory,
            Learned gathered,
            Learned set) {}

    /**
     * Starts with nothing learned.
     *
     * @param magic the variables that describe the run, such as {@code ansible_check_mode}
     * @param flags connection variables from the command line
     */
    public Variables(
            Inventory inventory,
            Map<String, ? extends @Nullable Object> extra,
            Map<String, Object> magic,
            Map<String, ? extends @Nullable Object> flags,
            ControlMachine machine) {
        this.machine = machine;
        this.flags = flags;
        this.inventory = inventory;
        this.hostNames = Set.copyOf(inventory.hosts());
        this.extra = extra;
        this.ofRun = new HashMap<>(magic);
        ofRun.put("groups", inventory.groups());
    }

    /** What {@code setup} found, which ranks just above the inventory. */
    public Learned gathered(String host) {
        return of(host).gathered();
    }

    /** What {@code set_fact} and {@code register} set. */
    public Learned set(String host) {
        return of(host).set();
    }

    /** Any host may or may not have these names set, from now on. */
    public void doubtEverywhere(Predicate<String> names, Undecided why) {
        set("localhost").doubt(names, why);
        hostNames.forEach(host -> set(host).doubt(names, why));
    }

    /** What a step sees. */
    public Scope scope(String host, Position position) {
        Map<String, Object> implied = new HashMap<>(NO_FACTS);
        implied.put("ansible_host", host);
        implied.put("ansible_connection", "ssh");
        IMPLIED_BY.forEach((name, keyword) -> Optional.ofNullable(
                        position.keywords().settings().get(keyword))
                .or(() -> Optional.ofNullable(flags.get(name)))
                .ifPresent(value -> implied.put(name, value)));
        return layers(host, position).raw(implied);
    }

    /** Without the connection variables that are only implied, so that they do not pass for settings. */
    public Scope connectionScope(String host, Position position) {
        return layers(host, position);
    }

    private LayeredScope layers(String host, Position position) {
        OfHost own = of(host);
        Play play = position.play();
        Keywords keywords = position.keywords();
        Optional<Role> role = keywords.role();
        return new LayeredScope(lookups(play.folder(), keywords.searchPath().folders()))
                .data(position.loopVariables())
                .data(own.magic())
                .data(magicOf(play))
                .data(ofRun)
                .data(position.playMagic())
                .data(role.map(its -> Map.of(
                                "role_name",
                                its.name(),
                                "ansible_role_name",
                                its.name(),
                                "role_path",
                                its.folder().toString()))
                        .orElse(Map.of()))
                .raw(extra)
                .raw(keywords.includeVariables())
                .raw(role.map(Role::parameters).orElse(Map.of()))
                .data(position.unpublished().view())
                .data(own.set().view())
                .raw(keywords.variables())
                .raw(role.map(Role::variables).orElse(Map.of()))
                .raw(play.roleVariables())
                .raw(play.variables())
                .data(own.gathered().view())
                .raw(own.fromInventory())
                .raw(role.map(Role::defaults).orElse(Map.of()))
                .raw(play.roleDefaults());
    }

    /** What a play's own keywords see, before it has hosts. */
    public Scope scope(Play play) {
        return new LayeredScope(lookups(play.folder(), List.of()))
                .data(magicOf(play))
                .data(ofRun)
                .raw(extra)
                .raw(play.roleVariables())
                .raw(play.variables())
                .raw(play.roleDefaults());
    }

    private Map<String, Object> magicOf(Play play) {
        return ofFolder.computeIfAbsent(
                play.folder(),
                folder -> Map.of(
                        "playbook_dir", folder.toAbsolutePath().normalize().toString(), "hostvars", hostvars(folder)));
    }

    private Lookups lookups(Path playFolder, List<Path> searchPath) {
        return new StepLookups(machine, inventory::match, playFolder, searchPath);
    }

    private Map<String, @Nullable Object> hostvars(Path folder) {
        return new LazyMap(inventory::hosts, host -> host.equals("localhost") || hostNames.contains(host), host -> {
            OfHost own = of(host);
            Scope scope = new LayeredScope(lookups(folder, List.of()))
                    .data(own.magic())
                    .data(ofRun)
                    .raw(extra)
                    .data(own.set().view())
                    .data(own.gathered().view())
                    .raw(own.fromInventory())
                    .data(NO_FACTS)
                    .data(Map.of("hostvars", hostvars(folder)));
            return new LazyMap(
                    () -> scope.names().stream()
                            .filter(name -> !name.equals("hostvars"))
                            .toList(),
                    scope::has,
                    scope::get);
        });
    }

    private OfHost of(String host) {
        return hosts.computeIfAbsent(
                host,
                name -> new OfHost(
                        Map.of(
                                "inventory_hostname",
                                name,
                                "inventory_hostname_short",
                                name.matches("[0-9.]+") ? name : name.replaceFirst("\\..*", ""),
                                "group_names",
                                inventory.groupsOf(name)),
                        inventory.variables(name),
                        new Learned(),
                        new Learned()));
    }
}
