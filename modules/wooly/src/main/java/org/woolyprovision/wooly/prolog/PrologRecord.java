package org.woolyprovision.wooly.prolog;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.slurm.hostlist.Hostlist;

/**
 * The controller's record of which nodes have the prolog, since a node that is down cannot be asked. It keeps every
 * path that was ever used, so that an earlier prolog of ours is never taken for the site's.
 */
record PrologRecord(Map<String, Entry> byPath) {
    private static final String HEADER = """
            # Written by wooly-provision, format 1. Each line has a path of WoolyAI's task prolog, the nodes that have it,
            # and the site's prolog that it calls. A node that is down and not listed here is held until it is caught up.
            """;
    private static final String NONE = "-";

    /** {@code chained} is empty if the prolog calls none. */
    record Entry(Set<String> nodes, String chained) {}

    static PrologRecord read(HostView host, HostPath file) {
        try {
            return parse(host.content(file).map(content -> content.text()).orElse(""));
        } catch (InputException | IllegalArgumentException e) {
            throw new TaskFailure(
                    file + " is damaged: " + e.getMessage()
                            + "\nDelete it, and apply to all hosts to have it made again.",
                    e);
        }
    }

    static PrologRecord parse(String text) {
        Map<String, Entry> byPath = new TreeMap<>();
        text.lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                .forEach(line -> {
                    String[] words = line.split("\\s+", 3);
                    if (words.length < 2) {
                        throw new IllegalArgumentException("\"" + line + "\" has no list of nodes");
                    }
                    byPath.put(
                            words[0],
                            new Entry(
                                    words[1].equals(NONE) ? Set.of() : Set.copyOf(Hostlist.expand(words[1])),
                                    words.length > 2 ? words[2] : ""));
                });
        return new PrologRecord(byPath);
    }

    boolean knows(String path) {
        return byPath.containsKey(path);
    }

    /** A prolog that calls another of the site's than it now should is as good as missing. */
    Set<String> nodesWith(String path, String chained) {
        return Optional.ofNullable(byPath.get(path))
                .filter(entry -> entry.chained().equals(chained))
                .map(Entry::nodes)
                .orElse(Set.of());
    }

    /** Whether the path is one of ours, and the node has not got it. */
    boolean misses(String path, String node) {
        Entry entry = byPath.get(path);
        return entry != null && !entry.nodes().contains(node);
    }

    PrologRecord with(String path, Entry entry) {
        Map<String, Entry> more = new TreeMap<>(byPath);
        more.put(path, entry);
        return new PrologRecord(more);
    }

    String text() {
        return byPath.entrySet().stream()
                .map(line -> String.join(
                                " ",
                                line.getKey(),
                                line.getValue().nodes().isEmpty()
                                        ? NONE
                                        : Hostlist.compress(
                                                new TreeSet<>(line.getValue().nodes())),
                                line.getValue().chained())
                        .strip())
                .collect(Collectors.joining("\n", HEADER, "\n"));
    }
}
