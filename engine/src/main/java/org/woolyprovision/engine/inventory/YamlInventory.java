package org.woolyprovision.engine.inventory;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.Diagnostics;
import org.woolyprovision.engine.yaml.SourceText;
import org.woolyprovision.engine.yaml.TomlFiles;
import org.woolyprovision.engine.yaml.Yaml;
import org.woolyprovision.engine.yaml.YamlNode;
import org.woolyprovision.engine.yaml.YamlNode.Entry;
import org.woolyprovision.engine.yaml.YamlNode.Mapping;

/** Reads an inventory in YAML, JSON or TOML. */
final class YamlInventory {
    private static final List<String> SECTIONS = List.of("hosts", "vars", "children");

    private final HostGraph graph;
    private final Diagnostics problems;
    private final boolean toml;

    YamlInventory(HostGraph graph, Diagnostics problems, boolean toml) {
        this.toml = toml;
        this.graph = graph;
        this.problems = problems;
    }

    void read(SourceText source) {
        YamlNode root = toml ? TomlFiles.parse(source) : Yaml.parse(source);
        if (!(root instanceof Mapping) && !root.isNull()) {
            throw root.error(
                    "an inventory in YAML must be a mapping of groups",
                    "start with a group's name, then \"hosts:\"; an INI file's name must end in .ini or in nothing");
        }
        Mapping groups = root.asMapping("an inventory");
        Optional<YamlNode> plugin = groups.get("plugin").filter(YamlNode.Scalar.class::isInstance);
        if (plugin.isPresent()) {
            throw plugin.get()
                    .error(
                            "inventory plugins are not supported",
                            "name a script that runs \"ansible-inventory -i FILE --list\", or save that command's output with --yaml");
        }
        groups.entries().forEach(entry -> problems.attempt(() -> group(entry)));
    }

    private Group group(Entry declaration) {
        Group group = graph.declare(declaration.key(), declaration.keyRange());
        if (!(declaration.value() instanceof Mapping) && !declaration.value().isNull()) {
            throw declaration
                    .value()
                    .error(
                            "group \"" + group.name + "\" must be a mapping",
                            "put its hosts under \"hosts:\" and its variables under \"vars:\"");
        }
        for (Entry section : declaration.value().asMapping("a group").entries()) {
            if (SECTIONS.contains(section.key())) {
                for (Entry member : problems.attempt(() -> members(section)).orElse(List.of())) {
                    problems.check(() -> add(group, section.key(), member));
                }
            } else {
                problems.add(
                        Diagnostic.of("unknown key \"" + section.key() + "\" in group \"" + group.name + "\"")
                                .at(section.keyRange())
                                .suggesting(
                                        section.key(),
                                        SECTIONS,
                                        "a host goes under \"hosts:\", a group under \"children:\" and a variable under \"vars:\""));
            }
        }
        return group;
    }

    private Collection<Entry> members(Entry section) {
        if (toml && section.key().equals("children")) {
            return section.value().asList("\"children\"").stream()
                    .map(child -> named(child.asScalar("a group's name")))
                    .toList();
        }
        if (toml && !(section.value() instanceof Mapping)) {
            throw section.value()
                    .error(
                            "\"" + section.key() + "\" must be a table",
                            "write [GROUP." + section.key() + "], and below it lines such as "
                                    + (section.key().equals("vars") ? "name = 1" : "gpu01 = {}"));
        }
        if (section.key().equals("vars")) {
            return section.value().asMapping("\"vars\"").entries();
        }
        if (section.value() instanceof YamlNode.Scalar only && !only.isNull()) {
            return List.of(named(only));
        }
        if (section.value() instanceof YamlNode.Sequence list) {
            throw list.error(
                    "\"" + section.key() + "\" must be a mapping, and this is a list",
                    "write each name on its own line, with a colon after it and no dash");
        }
        return section.value().asMapping(section.key()).entries();
    }

    private static Entry named(YamlNode.Scalar name) {
        return new Entry(name.text(), name.range(), new Mapping(Map.of(), name.range()));
    }

    private void add(Group group, String section, Entry member) {
        switch (section) {
            case "vars" -> graph.setVariable(group, member);
            case "children" -> graph.addChild(group, group(member), member.keyRange());
            default ->
                graph.addEntry(
                        group, member.key(), member.keyRange(), member.value().asMapping("a host's variables"));
        }
    }
}
