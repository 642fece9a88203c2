package org.woolyprovision.engine.variables;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Lookups;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.inventory.Inventory;
import org.woolyprovision.engine.lookup.LookupRun;
import org.woolyprovision.engine.lookup.StepLookups;
import org.woolyprovision.engine.playbook.Keywords;
import org.woolyprovision.engine.playbook.Play;
import org.woolyprovision.engine.playbook.Role;

/** Every variable of one run. */
public final class Variables {
    private static final Map<String, Object> NO_FACTS = Map.of("ansible_facts", Map.of());
    private static final Map<String, Keywords.Setting> IMPLIED_BY =
            Map.of("ansible_user", Keywords.Setting.REMOTE_USER, "ansible_connection", Keywords.Setting.CONNECTION);

    /** How {@code ansible.cfg} words {@code ansible_managed}, which only a template file fills in. */
    private static final String MANAGED = "provision_ansible_managed";

    private static final Pattern STEERING =
            Pattern.compile("omit|provision_.*|ansible_(host|port|user|password|connection|timeout"
                    + "|become.*|ssh_(?!host_key_.*_public).*|private_key.*|sudo.*|su_.*|shell_.*|.*_interpreter)");

    private final Inventory inventory;
    private final LookupRun machine;
    private final Set<String> hostNames;
    private final Map<String, ? extends @Nullable Object> extra;
    private final Map<String, Object> ofRun;
    private final Map<String, ? extends @Nullable Object> flags;
    private final Map<Path, Map<String, Object>> ofFolder = new ConcurrentHashMap<>();
    private final Map<String, OfHost> hosts = new ConcurrentHashMap<>();

    /** All hosts are at one step together. */
    private volatile @Nullable OfStep latestStep;

    private record OfStep(Play play, Keywords keywords, Map<String, @Nullable Object> magic) {
        @SuppressWarnings("ReferenceEquality") // Comparing two plays takes longer than what is saved.
        boolean isOf(Play otherPlay, Keywords otherKeywords) {
            return play == otherPlay && keywords == otherKeywords;
        }
    }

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
            LookupRun machine) {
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

    public boolean hasFacts(String host) {
        return gathered(host).view().containsKey("module_setup");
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
        Optional.ofNullable(flags.get(MANAGED)).ifPresent(wording -> implied.put(MANAGED, wording));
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
        Map<String, @Nullable Object> files = LateFiles.of(
                play, earlier -> belowFiles(above(own, position).raw(earlier), own, position), hasFacts(host));
        LayeredScope scope = above(own, position)
                .showingItself()
                .raw(keywords.includeVariables())
                .raw(role.map(Role::parameters).orElse(Map.of()))
                .data(position.unpublished().view())
                .data(own.set().view())
                .raw(position.unpublished().loaded())
                .raw(own.set().loaded())
                .raw(keywords.variables())
                .raw(role.map(Role::variables).orElse(Map.of()))
                .raw(play.roles().variables())
                .raw(files);
        return belowFiles(scope, own, position);
    }

    /** The layers that outrank all that a playbook can set. */
    private LayeredScope above(OfHost own, Position position) {
        Play play = position.play();
        return new LayeredScope(
                        lookups(play.folder(), position.keywords().searchPath().folders()))
                .data(position.loopVariables())
                .data(own.magic())
                .data(magicOf(play, position.keywords()))
                .data(hostvarsOf(play))
                .data(ofRun)
                .data(position.playMagic())
                .raw(extra);
    }

    private static LayeredScope belowFiles(LayeredScope scope, OfHost own, Position position) {
        return scope.raw(position.play().variables())
                .data(own.gathered().view())
                .raw(own.fromInventory())
                .raw(position.keywords().role().map(Role::defaults).orElse(Map.of()))
                .raw(position.play().roles().defaults());
    }

    /** What a play's own keywords see, before it has hosts. */
    public Scope scope(Play play) {
        return scope(play, Keywords.NONE, Map.of());
    }

    /** What a step sees of a play without any host, as the name of a handler does. */
    public Scope scope(Play play, Keywords keywords, Map<String, @Nullable Object> loopVariables) {
        return withoutHost(
                play,
                keywords,
                () -> new LayeredScope(
                                lookups(play.folder(), keywords.searchPath().folders()))
                        .data(loopVariables)
                        .data(Magic.of(play, keywords))
                        .data(hostvarsOf(play))
                        .data(ofRun)
                        .raw(extra));
    }

    /** What the name of an import sees while the playbook is loaded. */
    public static Scope beforeTheRun(Play play, Keywords keywords, Map<String, ? extends @Nullable Object> extra) {
        Lookups lookups = new StepLookups(
                LookupRun.OUTSIDE_A_RUN,
                pattern -> {
                    throw new InputException("an import cannot use the inventory", "use include_tasks or include_role");
                },
                play.folder(),
                keywords.searchPath().folders());
        return withoutHost(
                play,
                keywords,
                () -> new LayeredScope(lookups).data(Magic.of(play, keywords)).raw(extra));
    }

    private static Scope withoutHost(Play play, Keywords keywords, Supplier<LayeredScope> above) {
        Optional<Role> role = keywords.role();
        UnaryOperator<LayeredScope> below = scope -> scope.raw(play.variables())
                .raw(role.map(Role::defaults).orElse(Map.of()))
                .raw(play.roles().defaults());
        return below.apply(above.get()
                .showingItself()
                .raw(keywords.includeVariables())
                .raw(role.map(Role::parameters).orElse(Map.of()))
                .raw(keywords.variables())
                .raw(role.map(Role::variables).orElse(Map.of()))
                .raw(play.roles().variables())
                .raw(LateFiles.of(play, earlier -> below.apply(above.get().raw(earlier)), false)));
    }

    /**
     * Whether a file that a dry run cannot name is taken to set this variable. Those that say how a host is reached and
     * journalled are not, or no later step could be looked at.
     */
    public static boolean isOrdinary(String name) {
        return !STEERING.matcher(name).matches();
    }

    private Map<String, @Nullable Object> magicOf(Play play, Keywords keywords) {
        OfStep known = latestStep;
        if (known == null || !known.isOf(play, keywords)) {
            known = new OfStep(play, keywords, Magic.of(play, keywords));
            latestStep = known;
        }
        return known.magic();
    }

    private Map<String, Object> hostvarsOf(Play play) {
        return ofFolder.computeIfAbsent(play.folder(), folder -> Map.of("hostvars", hostvars(folder)));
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
                    .raw(own.set().loaded())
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
                        new Learned(true),
                        new Learned()));
    }
}
