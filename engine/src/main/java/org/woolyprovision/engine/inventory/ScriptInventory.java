package org.woolyprovision.engine.inventory;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.yaml.YamlNode;
import org.woolyprovision.engine.yaml.YamlNode.Entry;
import org.woolyprovision.engine.yaml.YamlNode.Mapping;

/** Reads what an inventory script prints. Its host names are taken as they are, with no ranges and no ports. */
final class ScriptInventory {
    private static final String META = "_meta";
    private static final List<String> SECTIONS = List.of("hosts", "vars", "children");

    private final HostGraph graph;
    private final InventoryScript script;
    private final Set<String> hosts = new LinkedHashSet<>();

    ScriptInventory(HostGraph graph, InventoryScript script) {
        this.graph = graph;
        this.script = script;
    }

    void read() {
        Mapping listed = script.call("--list");
        listed.entries().stream().filter(entry -> !entry.key().equals(META)).forEach(this::group);
        Optional<Mapping> known = listed.get(META)
                .map(meta -> meta.asMapping(META)
                        .get("hostvars")
                        .orElseThrow(() -> meta.error(
                                "\"" + META + "\" has no \"hostvars\"", "add \"hostvars\": {}, or leave out " + META))
                        .asMapping("\"hostvars\""));
        for (String host : hosts) {
            Optional<YamlNode> own =
                    known.isPresent() ? known.get().get(host) : Optional.of(script.call("--host", host));
            own.ifPresent(variables -> graph.setVariables(host, variables.asMapping("a host's variables")));
        }
    }

    private void group(Entry entry) {
        Group group = graph.declare(entry.key(), entry.keyRange());
        if (entry.value() instanceof YamlNode.Sequence list) {
            addHosts(group, list);
            return;
        }
        Mapping sections = entry.value().asMapping("group \"" + group.name + "\"");
        if (SECTIONS.stream().noneMatch(sections.byKey()::containsKey)) {
            // Ansible's oldest form: a host of the group's own name, with these variables.
            addHost(group, group.name, entry.keyRange());
            sections.entries().forEach(variable -> graph.setVariable(group, variable));
            return;
        }
        sections.get("hosts").ifPresent(list -> addHosts(group, list));
        sections.get("vars")
                .ifPresent(variables ->
                        variables.asMapping("\"vars\"").entries().forEach(each -> graph.setVariable(group, each)));
        sections.get("children").ifPresent(children -> graph.addChildren(group, children));
    }

    private void addHosts(Group group, YamlNode list) {
        for (YamlNode item : list.asList("the hosts of \"" + group.name + "\"")) {
            addHost(group, item.asScalar("a host's name").text(), item.range());
        }
    }

    private void addHost(Group group, String name, SourceRange place) {
        if (name.isBlank()) {
            throw new InputException(Diagnostic.of("a host of \"" + group.name + "\" has no name")
                    .at(place)
                    .withRemedy("have the script leave it out"));
        }
        hosts.add(name);
        graph.addHosts(group, new HostNames(List.of(name), Optional.empty()), new Mapping(Map.of(), place));
    }
}
