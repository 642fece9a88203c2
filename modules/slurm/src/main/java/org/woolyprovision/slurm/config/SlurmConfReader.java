package org.woolyprovision.slurm.config;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.woolyprovision.slurm.hostlist.Hostlist;
import org.woolyprovision.slurm.syntax.Entry;
import org.woolyprovision.slurm.syntax.Line;
import org.woolyprovision.slurm.syntax.Section;
import org.woolyprovision.slurm.syntax.Statement;

/** Goes through the lines once, as {@code slurmctld} does. */
final class SlurmConfReader {
    private static final int MOST_MEMBERSHIPS = 2_000_000;

    private final Map<String, List<Statement>> settings = new LinkedHashMap<>();
    private final List<NodeLine> nodeLines = new ArrayList<>();
    private final Map<String, Node> nodes = new LinkedHashMap<>();
    private final Map<String, Definition> partitionLines = new LinkedHashMap<>();
    private final Map<String, Statement> nodeSets = new LinkedHashMap<>();
    private final Map<String, List<String>> nodesByFeature = new HashMap<>();
    private final List<String> others = new ArrayList<>();
    private final Map<String, Set<String>> membersByHostlist = new HashMap<>();
    private final List<SlurmConf.Doubt> doubts = new ArrayList<>();
    private final Map<String, List<Gres>> gresByText = new HashMap<>();
    private long memberships;
    private Map<String, String> nodeDefaults = Map.of();
    private Map<String, String> partitionDefaults = Map.of();

    SlurmConf read(List<Statement> statements) {
        for (Statement statement : statements) {
            Entry first = statement.line().entries().get(0);
            switch (Section.openedBy(first.key())) {
                case CLUSTER ->
                    settings.computeIfAbsent(first.lowerCaseKey(), key -> new ArrayList<>())
                            .add(statement);
                case NODE -> readNodes(statement);
                case PARTITION -> readPartition(statement);
                default -> readOther(statement);
            }
        }
        Map<String, Partition> partitions = new LinkedHashMap<>();
        partitionLines.forEach((name, definition) -> partitions.put(name, partition(name, definition)));
        nodeSets.forEach((name, set) -> {
            if (nodes.containsKey(name)) {
                doubts.add(new SlurmConf.Doubt(
                        set, version -> version.isAtLeast(24, 11), "a NodeSet with a node's name", "rename the set"));
            }
        });
        return new SlurmConf(
                Collections.unmodifiableMap(settings),
                List.copyOf(nodeLines),
                Collections.unmodifiableMap(nodes),
                Collections.unmodifiableMap(partitionLines),
                Collections.unmodifiableMap(partitions),
                List.copyOf(others),
                List.copyOf(doubts));
    }

    private void readNodes(Statement statement) {
        Line line = statement.line();
        if (line.subject().equalsIgnoreCase("DEFAULT")) {
            if (Stream.of("NodeAddr", "NodeHostname", "BcastAddr")
                    .anyMatch(key -> line.entry(key).isPresent())) {
                throw statement.refuse("NodeName=DEFAULT cannot give an address", "put it on the node's own line");
            }
            nodeDefaults = accumulated(nodeDefaults, line);
            return;
        }
        if (line.subject().equalsIgnoreCase("ALL")) {
            throw statement.refuse("Slurm reserves the node name ALL", "choose another name");
        }
        NodeLine nodeLine = statement.reading(() -> NodeLine.of(new Definition(statement, nodeDefaults)));
        if (nodes.size() + nodeLine.names().size() > Hostlist.MOST_NAMES) {
            throw statement.refuse("more than " + Hostlist.MOST_NAMES + " nodes are defined", "check the ranges");
        }
        nodeLines.add(nodeLine);
        for (Node node : nodeLine.nodes(text -> gresByText.computeIfAbsent(text, Gres::parseList))) {
            if (nodes.put(node.name(), node) != null) {
                throw statement.refuse(
                        "node " + node.name() + " is defined twice, first at " + firstPlaceOf(node.name()),
                        "keep one definition; slurmctld does not start with both");
            }
            node.features()
                    .forEach(feature -> nodesByFeature
                            .computeIfAbsent(feature, key -> new ArrayList<>())
                            .add(node.name()));
        }
    }

    private String firstPlaceOf(String node) {
        return nodeLines.stream()
                .filter(line -> line.names().contains(node))
                .findFirst()
                .orElseThrow()
                .definition()
                .statement()
                .place();
    }

    private void readPartition(Statement statement) {
        String name = statement.line().subject();
        if (name.equalsIgnoreCase("DEFAULT")) {
            partitionDefaults = accumulated(partitionDefaults, statement.line());
            return;
        }
        Definition earlier = partitionLines.put(name, new Definition(statement, partitionDefaults));
        if (earlier != null) {
            throw statement.refuse(
                    "partition " + name + " is defined twice, first at "
                            + earlier.statement().place(),
                    "keep one definition");
        }
    }

    private void readOther(Statement statement) {
        if (statement.line().startsWith("NodeSet")) {
            nodeSets.putIfAbsent(statement.line().subject(), statement);
        }
        statement.line().entries().forEach(entry -> others.add(entry.lowerCaseKey() + "=" + entry.value()));
    }

    private Partition partition(String name, Definition definition) {
        Set<String> members = membersByHostlist.computeIfAbsent(
                definition.value("Nodes").orElse(""), hostlist -> members(name, definition));
        return new Partition(name, members, Map.copyOf(definition.settings()));
    }

    private Set<String> members(String name, Definition definition) {
        Statement statement = definition.statement();
        Set<String> members = new LinkedHashSet<>();
        for (String member : named(statement, definition.value("Nodes"))) {
            Statement set = nodeSets.get(member);
            Collection<String> more = set == null ? List.of(member) : membersOf(set);
            memberships += more.size();
            if (memberships > MOST_MEMBERSHIPS) {
                throw statement.refuse(
                        "the partitions list more than " + MOST_MEMBERSHIPS + " nodes between them",
                        "check the ranges");
            }
            members.addAll(more);
        }
        List<String> undefined =
                members.stream().filter(node -> !nodes.containsKey(node)).toList();
        if (!undefined.isEmpty()) {
            throw statement.refuse(
                    "partition " + name + " cannot hold " + Hostlist.compress(undefined) + ", which no line defines",
                    "use the names that \"sinfo -N\" shows, and a NodeSet's Feature for dynamic nodes;"
                            + " slurmctld does not start with others");
        }
        return Collections.unmodifiableSet(members);
    }

    private List<String> membersOf(Statement set) {
        Optional<String> hostlist = set.line().value("Nodes");
        if (hostlist.filter("ALL"::equalsIgnoreCase).isPresent()) {
            doubts.add(new SlurmConf.Doubt(
                    set, version -> !version.isAtLeast(23, 2), "Nodes=ALL in a NodeSet", "list the nodes"));
        }
        List<String> members = new ArrayList<>(named(set, hostlist));
        set.line()
                .value("Feature")
                .ifPresent(feature -> members.addAll(nodesByFeature.getOrDefault(feature, List.of())));
        return members;
    }

    private Collection<String> named(Statement statement, Optional<String> hostlist) {
        String text = hostlist.orElse("");
        return text.equalsIgnoreCase("ALL") ? nodes.keySet() : statement.reading(() -> Hostlist.expand(text));
    }

    private static Map<String, String> accumulated(Map<String, String> defaults, Line line) {
        Map<String, String> merged = new HashMap<>(defaults);
        line.entries().stream().skip(1).forEach(entry -> merged.put(entry.lowerCaseKey(), entry.value()));
        return Map.copyOf(merged);
    }
}
