package org.woolyprovision.editor;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.slurm.config.CommaList;
import org.woolyprovision.slurm.hostlist.Hostlist;

/**
 * What real Slurm made of a folder.
 *
 * @param nodes the fields that {@code scontrol} shows, by node
 * @param resources what {@code slurmd -G} says, for the nodes that were asked about
 */
record Verdict(
        boolean started,
        Map<String, Map<String, String>> nodes,
        Map<String, Map<String, String>> partitions,
        Map<String, List<String>> resources,
        List<String> log) {

    static Verdict parse(String text) {
        Verdict verdict = new Verdict(
                text.lines().anyMatch("accepted"::equals),
                new TreeMap<>(),
                new TreeMap<>(),
                new TreeMap<>(),
                new ArrayList<>());
        text.lines().forEach(line -> {
            String[] words = line.split(" ", 3);
            if (line.startsWith("NodeName=")) {
                verdict.nodes.put(words[0].substring("NodeName=".length()), fields(line));
            } else if (line.startsWith("PartitionName=") && !words[0].equals("PartitionName=judge")) {
                verdict.partitions.put(words[0].substring("PartitionName=".length()), fields(line));
            } else if (words[0].equals("slurmd")) {
                verdict.resources
                        .computeIfAbsent(words[1], node -> new ArrayList<>())
                        .add(words[2].replaceFirst("^slurmd\\S*: ", ""));
            } else if (words[0].equals("log")) {
                verdict.log.add(line);
            }
        });
        return verdict;
    }

    boolean accepted() {
        return started && resources.keySet().stream().allMatch(this::slurmdStarts);
    }

    boolean slurmdStarts(String node) {
        return resources.get(node).contains("exit 0");
    }

    /** The items of a list that {@code scontrol} shows. */
    static List<String> items(String value) {
        return CommaList.split(value.replace("(null)", ""));
    }

    /** Leaves out what depends on the moment, and puts lists in one order. */
    private static Map<String, String> fields(String line) {
        Map<String, String> fields = new TreeMap<>();
        for (String field :
                line.replaceAll(" \\[root@[^]]*]|\\+NOT_RESPONDING", "").split(" +(?=\\w+=)")) {
            String[] halves = field.split("=", 2);
            fields.put(halves[0], halves[1].strip());
        }
        fields.remove("LastBusyTime");
        fields.computeIfPresent(
                "Nodes", (key, nodes) -> Hostlist.compress(Hostlist.expand(nodes.replace("(null)", ""))));
        for (String key : List.of("Gres", "AvailableFeatures", "ActiveFeatures")) {
            fields.computeIfPresent(key, (name, list) -> sorted(items(list).stream()));
        }
        return fields;
    }

    static String sorted(Stream<String> items) {
        return items.sorted().collect(Collectors.joining(","));
    }
}
