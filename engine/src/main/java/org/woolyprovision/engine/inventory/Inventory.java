package org.woolyprovision.engine.inventory;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.Diagnostics;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.yaml.Definition;
import org.woolyprovision.engine.yaml.YamlNode;

/** The hosts of a site, their groups and their variables. Safe to share between threads. */
public final class Inventory {
    private static final Definition IMPLICIT_LOCAL = new Definition(
            "ansible_connection", "local", new SourceRange("the implicit localhost", 1, 1, 1, ""), false);

    private final HostGraph graph;
    private final List<VariableFolder> groupFolders;
    private final List<VariableFolder> hostFolders;
    private final Map<String, List<String>> groups;
    private final HostPatterns patterns;

    private Inventory(HostGraph graph, List<Path> folders) {
        graph.finish();
        this.graph = graph;
        this.groupFolders = variableFolders(folders, "group_vars");
        this.hostFolders = variableFolders(folders, "host_vars");
        Map<String, List<String>> members = new LinkedHashMap<>();
        graph.groups().forEach((name, group) -> members.put(name, group.allHosts()));
        this.groups = Collections.unmodifiableMap(members);
        this.patterns = new HostPatterns(graph.hosts().keySet(), groups);
    }

    /** Hosts in no group, each with variables that are text and never a template. A name may end in {@code :port}. */
    public static Inventory of(Map<String, Map<String, String>> hosts) {
        HostGraph graph = new HostGraph();
        hosts.forEach((name, variables) -> {
            SourceRange place = new SourceRange("the list of hosts", 1, 1, name.length(), name);
            Map<String, YamlNode.Entry> entries = new LinkedHashMap<>();
            variables.forEach((key, value) ->
                    entries.put(key, new YamlNode.Entry(key, place, new YamlNode.Scalar(value, value, true, place))));
            graph.addEntry(graph.group(HostGraph.UNGROUPED), name, place, new YamlNode.Mapping(entries, place));
        });
        return new Inventory(graph, List.of());
    }

    /**
     * Reads the sources in order, and reports all of their faults in one {@link InputException}.
     *
     * @param sources each a YAML, INI or TOML file, a script, a folder of them, or host names with commas
     * @param playbookFolders where to look for more {@code group_vars} and {@code host_vars}; later folders win
     */
    public static Inventory load(List<String> sources, List<Path> playbookFolders) {
        return load(sources, playbookFolders, InventoryOptions.USUAL);
    }

    public static Inventory load(List<String> sources, List<Path> playbookFolders, InventoryOptions options) {
        Diagnostics problems = new Diagnostics();
        HostGraph graph = new HostGraph();
        InventorySources reader = new InventorySources(graph, problems, options);
        List<Path> folders = new ArrayList<>();
        sources.forEach(source -> reader.read(source).ifPresent(folders::add));
        folders.addAll(playbookFolders);
        Optional<Inventory> inventory = problems.attempt(() -> new Inventory(graph, folders));
        inventory.ifPresent(loaded -> loaded.readVariableFiles(problems));
        problems.throwIfAny();
        return inventory.orElseThrow();
    }

    private static List<VariableFolder> variableFolders(List<Path> folders, String name) {
        return folders.stream()
                .map(folder -> new VariableFolder(folder.resolve(name)))
                .toList();
    }

    private void readVariableFiles(Diagnostics problems) {
        for (VariableFolder folder : groupFolders) {
            groups.keySet().forEach(name -> problems.attempt(() -> folder.variablesOf(name)));
        }
        for (VariableFolder folder : hostFolders) {
            Stream.concat(hosts().stream(), HostPatterns.LOCALHOST.stream())
                    .forEach(name -> problems.attempt(() -> folder.variablesOf(name)));
        }
    }

    /** Every host, in the order of the group {@code all}. */
    public List<String> hosts() {
        return groups.getOrDefault(HostGraph.ALL, List.of());
    }

    /** Every group, {@code all} and {@code ungrouped} too, with its hosts and those of its descendants. */
    public Map<String, List<String>> groups() {
        return groups;
    }

    /** Ansible's {@code group_names}: the groups that hold a host at any depth, sorted, without {@code all}. */
    public List<String> groupsOf(String host) {
        return groupsHolding(host).map(group -> group.name).sorted().toList();
    }

    /**
     * A host's raw variables, merged in Ansible's order. A name that is not in the inventory gets those of {@code all}
     * and its {@code host_vars}, and a local connection if it names this machine.
     */
    public Map<String, Object> variables(String host) {
        return Definition.merged(layersOf(host).stream()
                .flatMap(layer -> layer.definitions().stream())
                .toList());
    }

    /** All that sets a host's {@link #variables}, the lowest rank first. */
    public List<Layer> layersOf(String host) {
        Group all = graph.group(HostGraph.ALL);
        List<Group> holding = groupsHolding(host).sorted(Group.PRECEDENCE).toList();
        List<Layer> layers = new ArrayList<>(List.of(new Layer(Optional.of(all.name), all.variables)));
        holding.forEach(group -> layers.add(new Layer(Optional.of(group.name), group.variables)));
        for (List<Group> rank : List.of(List.of(all), holding)) {
            groupFolders.forEach(folder -> rank.forEach(
                    group -> layers.add(new Layer(Optional.of(group.name), folder.variablesOf(group.name)))));
        }
        HostGraph.Host known = graph.hosts().get(host);
        if (known != null) {
            layers.add(new Layer(Optional.empty(), known.variables()));
        } else if (HostPatterns.LOCALHOST.contains(host)) {
            layers.add(new Layer(Optional.empty(), List.of(IMPLICIT_LOCAL)));
        }
        hostFolders.forEach(folder -> layers.add(new Layer(Optional.empty(), folder.variablesOf(host))));
        return layers;
    }

    /** What is set for one of the {@link #groups} itself, the lowest rank first. */
    public List<Definition> definitionsOfGroup(String name) {
        Group group = known(name);
        List<Definition> definitions = new ArrayList<>(group.variables);
        groupFolders.forEach(folder -> definitions.addAll(folder.variablesOf(name)));
        return definitions;
    }

    /** Its {@code ansible_group_priority}. */
    public long priorityOf(String group) {
        return known(group).priority;
    }

    public List<String> childrenOf(String group) {
        return known(group).children.stream().map(child -> child.name).toList();
    }

    /** The hosts that a group lists itself. */
    public List<String> ownHostsOf(String group) {
        return List.copyOf(known(group).hosts);
    }

    private Group known(String group) {
        return Objects.requireNonNull(graph.groups().get(group), group);
    }

    /** The hosts that an Ansible pattern picks, in order. Throws {@link InputException} for a broken pattern. */
    public List<String> match(String pattern) {
        return patterns.match(pattern);
    }

    /** The terms of a pattern that name no host and no group, without their {@code !} or {@code &}. */
    public List<String> unmatched(String pattern) {
        return patterns.unmatched(pattern);
    }

    private Stream<Group> groupsHolding(String host) {
        HostGraph.Host known = graph.hosts().get(host);
        return known == null
                ? Stream.empty()
                : Group.reach(known.groups(), group -> group.parents).stream()
                        .filter(group -> !group.name.equals(HostGraph.ALL));
    }
}
