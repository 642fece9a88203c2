package org.woolyprovision.engine.inventory;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.Diagnostics;

/** The hosts of a site, their groups and their variables. Safe to share between threads. */
public final class Inventory {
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

    /** An inventory in which only the implicit localhost can be matched. */
    public static Inventory empty() {
        return new Inventory(new HostGraph(), List.of());
    }

    /**
     * Reads the sources in order, and reports all of their faults in one {@link InputException}.
     *
     * @param sources each a YAML or INI file, a folder of them, or host names with commas
     * @param playbookFolders where to look for more {@code group_vars} and {@code host_vars}; later folders win
     */
    public static Inventory load(List<String> sources, List<Path> playbookFolders) {
        Diagnostics problems = new Diagnostics();
        HostGraph graph = new HostGraph();
        InventorySources reader = new InventorySources(graph, problems);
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
        List<Group> holding = groupsHolding(host).sorted(Group.PRECEDENCE).toList();
        Map<String, Object> merged = new LinkedHashMap<>(graph.group(HostGraph.ALL).variables);
        holding.forEach(group -> merged.putAll(group.variables));
        groupFolders.forEach(folder -> merged.putAll(folder.variablesOf(HostGraph.ALL)));
        groupFolders.forEach(folder -> holding.forEach(group -> merged.putAll(folder.variablesOf(group.name))));
        HostGraph.Host known = graph.hosts().get(host);
        if (known != null) {
            merged.putAll(known.variables());
        } else if (HostPatterns.LOCALHOST.contains(host)) {
            merged.put("ansible_connection", "local");
        }
        hostFolders.forEach(folder -> merged.putAll(folder.variablesOf(host)));
        return Collections.unmodifiableMap(merged);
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
