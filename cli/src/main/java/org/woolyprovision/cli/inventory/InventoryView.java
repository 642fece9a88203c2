package org.woolyprovision.cli.inventory;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.expression.Template;
import org.woolyprovision.engine.expression.Values;
import org.woolyprovision.engine.inventory.Inventory;
import org.woolyprovision.engine.inventory.Layer;
import org.woolyprovision.engine.secret.Secrets;
import org.woolyprovision.engine.yaml.Definition;

/** An inventory as plain data. Templates stay as they were written, and what is encrypted is masked. */
public final class InventoryView {
    private static final String ALL = "all";
    private static final Set<String> MAGIC = Set.of("inventory_dir", "inventory_file");

    private final Inventory inventory;
    private final Set<String> chosen;
    private final Layer extra;
    private final boolean export;

    /** With {@code export}, a group's variables stay with the group, and are not merged into its hosts'. */
    public InventoryView(Inventory inventory, List<String> chosen, Map<String, Object> extra, boolean export) {
        this.inventory = inventory;
        this.chosen = new LinkedHashSet<>(chosen);
        this.export = export;
        SourceRange flag = new SourceRange("-e", 1, 1, 1, "");
        this.extra = new Layer(
                Optional.empty(),
                extra.entrySet().stream()
                        .map(entry -> new Definition(entry.getKey(), entry.getValue(), flag, false))
                        .toList());
    }

    /** One value of a variable, and where it is set. */
    public record Origin(@Nullable Object value, Optional<String> group, SourceRange place) {}

    /** Each variable's values, the one that counts first. */
    public Map<String, List<Origin>> origins(String host) {
        Map<String, List<Origin>> origins = new TreeMap<>();
        Stream<Layer> layers = export
                ? inventory.layersOf(host).stream()
                        .filter(layer -> layer.group().isEmpty())
                : Stream.concat(inventory.layersOf(host).stream(), Stream.of(extra));
        layers.forEach(layer -> layer.definitions()
                .forEach(definition -> origins.computeIfAbsent(definition.name(), name -> new ArrayList<>())
                        .add(0, new Origin(shown(definition), layer.group(), definition.place()))));
        origins.keySet().removeAll(MAGIC);
        return origins;
    }

    public Map<String, @Nullable Object> ofHost(String host) {
        Map<String, @Nullable Object> variables = new TreeMap<>();
        origins(host)
                .forEach((name, values) -> variables.put(name, values.get(0).value()));
        return variables;
    }

    private Map<String, @Nullable Object> ofGroup(String group) {
        Map<String, @Nullable Object> variables = new TreeMap<>();
        inventory.definitionsOfGroup(group).forEach(definition -> variables.put(definition.name(), shown(definition)));
        if (inventory.priorityOf(group) != 1) {
            variables.put("ansible_group_priority", inventory.priorityOf(group));
        }
        return variables;
    }

    /** The shape that an inventory script prints. */
    public Map<String, Object> list() {
        Map<String, Object> list = new TreeMap<>();
        for (String group : inventory.groups().keySet()) {
            Map<String, Object> sections = sections(hostsOf(group), inventory.childrenOf(group), group);
            if (!sections.isEmpty()) {
                list.put(group, sections);
            }
        }
        Map<String, Object> hostvars = new TreeMap<>();
        chosen.forEach(host -> Optional.of(ofHost(host))
                .filter(variables -> !variables.isEmpty())
                .ifPresent(variables -> hostvars.put(host, variables)));
        list.put("_meta", new TreeMap<>(Map.of("hostvars", hostvars, "profile", "inventory_legacy")));
        return list;
    }

    /** The shape of an inventory in YAML. A host has its variables, and a group its members, where it is first met. */
    public Map<String, Object> tree() {
        return Map.of(ALL, subtree(ALL, new HashSet<>(), new HashSet<>()));
    }

    private Map<String, Object> subtree(String group, Set<String> seenGroups, Set<String> seenHosts) {
        Map<String, Object> children = new TreeMap<>();
        for (String child : inventory.childrenOf(group)) {
            boolean first = seenGroups.add(child);
            Map<String, Object> below = first ? subtree(child, seenGroups, seenHosts) : Map.of();
            if (!first || !below.isEmpty()) {
                children.put(child, below);
            }
        }
        Map<String, Object> hosts = new TreeMap<>();
        hostsOf(group).forEach(host -> hosts.put(host, seenHosts.add(host) ? ofHost(host) : Map.of()));
        return sections(hosts, children, group);
    }

    private Map<String, Object> sections(Object hosts, Object children, String group) {
        Map<String, Object> sections =
                new TreeMap<>(Map.of("hosts", hosts, "children", children, "vars", export ? ofGroup(group) : Map.of()));
        sections.values().removeIf(section -> section.equals(List.of()) || section.equals(Map.of()));
        return sections;
    }

    /** The lines of {@code --graph}. */
    public List<String> graph(String group, boolean withVariables) {
        List<String> lines = new ArrayList<>();
        draw(group, 0, withVariables, lines);
        return lines;
    }

    private void draw(String group, int depth, boolean withVariables, List<String> lines) {
        lines.add(branch(depth, "@" + group + ":"));
        inventory.childrenOf(group).forEach(child -> draw(child, depth + 1, withVariables, lines));
        for (String host : hostsOf(group)) {
            lines.add(branch(depth + 1, host));
            if (withVariables) {
                draw(ofHost(host), depth + 2, lines);
            }
        }
        if (withVariables) {
            draw(ofGroup(group), depth + 1, lines);
        }
    }

    private static void draw(Map<String, @Nullable Object> variables, int depth, List<String> lines) {
        variables.forEach((name, value) -> lines.add(branch(depth, "{" + name + " = " + Values.text(value) + "}")));
    }

    private static String branch(int depth, String text) {
        return depth == 0 ? text : "  |".repeat(depth) + "--" + text;
    }

    private List<String> hostsOf(String group) {
        return group.equals(ALL)
                ? List.of()
                : inventory.ownHostsOf(group).stream().filter(chosen::contains).toList();
    }

    private static @Nullable Object shown(Definition definition) {
        return definition.encrypted() ? Secrets.MASK : shown(definition.value());
    }

    private static @Nullable Object shown(@Nullable Object raw) {
        if (raw instanceof Map<?, ?> map) {
            Map<String, @Nullable Object> entries = new TreeMap<>();
            map.forEach((key, value) -> entries.put(String.valueOf(key), shown(value)));
            return entries;
        }
        if (raw instanceof List<?> list) {
            List<@Nullable Object> items = new ArrayList<>();
            list.forEach(item -> items.add(shown(item)));
            return items;
        }
        if (raw instanceof Template template) {
            return Secrets.mask(template.source());
        }
        if (raw instanceof String text) {
            // Read back as an inventory, it must not become a template.
            return Template.hasMarkup(text) ? Map.of(InventoryText.UNSAFE, Secrets.mask(text)) : Secrets.mask(text);
        }
        return raw != null && Secrets.areIn(Values.text(raw)) ? Secrets.MASK : raw;
    }
}
