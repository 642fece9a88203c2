package org.woolyprovision.engine.inventory;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.yaml.Definition;
import org.woolyprovision.engine.yaml.Folders;
import org.woolyprovision.engine.yaml.SourceText;
import org.woolyprovision.engine.yaml.YamlNode;

/** The hosts and groups that the sources declare, with the variables that are set in those sources themselves. */
final class HostGraph {
    static final String ALL = "all";
    static final String UNGROUPED = "ungrouped";
    private static final int MOST_LISTINGS = 1_000_000;
    private static final int MOST_ANCESTORS = 1000;
    private static final String PRIORITY = "ansible_group_priority";
    private static final Pattern GROUP_NAME = Pattern.compile("[^\\s:,\\[\\]/]+");

    /** A host with the groups that list it directly. */
    record Host(List<Definition> variables, Set<Group> groups) {}

    private final Map<String, Group> groups = new LinkedHashMap<>();
    private final Map<String, Host> hosts = new LinkedHashMap<>();
    private final List<Definition> sourceVariables = new ArrayList<>();
    private boolean encrypted;
    private int listings;

    HostGraph() {
        link(group(ALL), group(UNGROUPED));
    }

    Map<String, Group> groups() {
        return groups;
    }

    Map<String, Host> hosts() {
        return hosts;
    }

    /** Names the file in which the hosts that follow are first seen; a comma list has none. */
    void enter(Optional<Path> file, boolean isEncrypted) {
        encrypted = isEncrypted;
        sourceVariables.clear();
        file.ifPresent(path -> {
            SourceRange top = new SourceRange(SourceText.nameOf(path), 1, 1, 1, "");
            sourceVariables.add(new Definition(
                    "inventory_file", path.toAbsolutePath().normalize().toString(), top, false));
            sourceVariables.add(
                    new Definition("inventory_dir", Folders.holding(path).toString(), top, false));
        });
    }

    Group group(String name) {
        return groups.computeIfAbsent(name, Group::new);
    }

    Group declare(String name, SourceRange place) {
        if (!GROUP_NAME.matcher(name).matches()) {
            throw new InputException(Diagnostic.of("\"" + name + "\" cannot be the name of a group")
                    .at(place)
                    .withRemedy("use letters, digits and underscores; hosts belong under a group's \"hosts:\""));
        }
        return group(name);
    }

    void addEntry(Group group, String entry, SourceRange place, YamlNode.Mapping variables) {
        // Loading goes on after an error, and each further entry could be as large.
        requireRoom();
        addHosts(group, HostNames.parse(entry, place), variables);
    }

    void addHosts(Group group, HostNames names, YamlNode.Mapping variables) {
        List<Definition> definitions = Definition.in(variables, encrypted);
        for (String name : names.names()) {
            Host host = hosts.computeIfAbsent(name, unused -> {
                List<Definition> initial = new ArrayList<>(sourceVariables);
                names.port()
                        .ifPresent(port ->
                                initial.add(new Definition("ansible_port", port, variables.range(), encrypted)));
                return new Host(initial, new LinkedHashSet<>());
            });
            host.variables().addAll(definitions);
            host.groups().add(group);
            group.hosts.add(name);
            listings++;
            requireRoom();
        }
    }

    private void requireRoom() {
        if (listings > MOST_LISTINGS) {
            throw new InputException(
                    "the inventory's groups list hosts more than " + MOST_LISTINGS + " times",
                    "list each host once, and give the other groups that group as a child");
        }
        if (hosts.size() > HostNames.MAX_HOSTS) {
            throw new InputException(
                    "the inventory names more than " + HostNames.MAX_HOSTS + " hosts", "check the ends of its ranges");
        }
    }

    void setVariables(String host, YamlNode.Mapping variables) {
        Objects.requireNonNull(hosts.get(host)).variables().addAll(Definition.in(variables, encrypted));
    }

    /** From a list of names, which declares them too. */
    void addChildren(Group parent, YamlNode names) {
        for (YamlNode name : names.asList("the children of \"" + parent.name + "\"")) {
            addChild(parent, declare(name.asScalar("a group's name").text(), name.range()), name.range());
        }
    }

    void addChild(Group parent, Group child, SourceRange place) {
        List<Group> above = Group.reach(List.of(parent), group -> group.parents);
        if (above.size() > MOST_ANCESTORS) {
            throw new InputException(
                    "a group lies within more than " + MOST_ANCESTORS + " others", "nest the groups less deeply");
        }
        if (child.name.equals(ALL) || above.contains(child)) {
            throw new InputException(Diagnostic.of("group \"" + child.name + "\" would contain itself")
                    .at(place)
                    .withRemedy("take it out of the children of \"" + parent.name + "\""));
        }
        link(parent, child);
    }

    void setVariable(Group group, YamlNode.Entry variable) {
        YamlNode value = variable.value();
        if (!variable.key().equals(PRIORITY)) {
            group.variables.addAll(Definition.in(
                    new YamlNode.Mapping(Map.of(variable.key(), variable), variable.keyRange()), encrypted));
        } else if (String.valueOf(value.raw()).matches("-?\\d{1,18}")) {
            group.priority = Long.parseLong(String.valueOf(value.raw()));
        } else {
            throw value.error(PRIORITY + " must be a whole number", "the default is 1, and a higher number wins");
        }
    }

    /** Puts every group under {@code all} and every host with no other group in {@code ungrouped}. */
    void finish() {
        Group all = group(ALL);
        Group ungrouped = group(UNGROUPED);
        for (Group group : groups.values()) {
            if (group.parents.isEmpty() && !group.equals(all)) {
                link(all, group);
            }
        }
        hosts.forEach((name, host) -> {
            if (Set.of(all, ungrouped).containsAll(host.groups())) {
                host.groups().add(ungrouped);
                ungrouped.hosts.add(name);
            } else {
                host.groups().remove(ungrouped);
                ungrouped.hosts.remove(name);
            }
        });
        measureDepths(all);
    }

    /** A group's depth is its longest way from {@code all}, so it is known once all of its parents' are. */
    private static void measureDepths(Group all) {
        Map<Group, Integer> parentsDone = new HashMap<>();
        Deque<Group> ready = new ArrayDeque<>(List.of(all));
        while (!ready.isEmpty()) {
            Group parent = ready.remove();
            for (Group child : parent.children) {
                child.depth = Math.max(child.depth, parent.depth + 1);
                if (parentsDone.merge(child, 1, Integer::sum) == child.parents.size()) {
                    ready.add(child);
                }
            }
        }
    }

    private static void link(Group parent, Group child) {
        parent.children.add(child);
        child.parents.add(parent);
    }
}
