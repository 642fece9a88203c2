package org.woolyprovision.slurm.cluster;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.slurm.config.CommaList;
import org.woolyprovision.slurm.host.SlurmHost;
import org.woolyprovision.slurm.hostlist.Hostlist;

/**
 * What the controller knows now.
 *
 * @param taskProlog empty if there is none
 * @param partitionStates such as {@code UP}, by name
 */
public record LiveCluster(
        String taskProlog, List<String> gresTypes, Map<String, String> partitionStates, Map<String, LiveNode> nodes) {

    /** Asks for everything, in three calls to the controller. */
    public static Fact<LiveCluster> whole(SlurmHost slurm) {
        return new Query(slurm, List.of("all"));
    }

    /** Asks for some nodes and nothing else, in one call. Those that the controller does not know are left out. */
    public static Fact<LiveCluster> ofNodes(SlurmHost slurm, Collection<String> names) {
        return new Query(slurm, List.of("nodes", Hostlist.compress(names)));
    }

    static LiveCluster parse(String output) {
        Map<String, List<String>> byTag = new LinkedHashMap<>();
        // Only a line feed ends a line: a carriage return may be part of a reason.
        for (String line : output.split("\n")) {
            String[] tagged = line.split(" ", 2);
            if (tagged.length == 2) {
                byTag.computeIfAbsent(tagged[0], tag -> new ArrayList<>()).add(tagged[1]);
            }
        }
        Map<String, LiveNode> nodes = new LinkedHashMap<>();
        NodeRecords.parse(byTag.getOrDefault("nodes", List.of())).forEach(node -> nodes.putIfAbsent(node.name(), node));
        byTag.forEach((tag, lines) -> {
            if (tag.startsWith("only:")) {
                NodeRecords.parse(lines).stream().findFirst().ifPresent(node -> nodes.put(node.name(), node));
            }
        });
        Map<String, String> config = pairs(byTag.getOrDefault("config", List.of()), " += ");
        config.values().removeIf("(null)"::equals);
        return new LiveCluster(
                config.getOrDefault("TaskProlog", ""),
                CommaList.split(config.getOrDefault("GresTypes", "")),
                pairs(byTag.getOrDefault("partition", List.of()), " "),
                nodes);
    }

    private static Map<String, String> pairs(List<String> lines, String separator) {
        Map<String, String> pairs = new LinkedHashMap<>();
        lines.stream()
                .map(line -> line.split(separator, 2))
                .filter(pair -> pair.length == 2)
                .forEach(pair -> pairs.putIfAbsent(pair[0], pair[1]));
        return pairs;
    }

    private record Query(SlurmHost slurm, List<String> scope) implements Fact<LiveCluster> {
        @Override
        public Command command() {
            String[] arguments = Stream.concat(Stream.of(slurm.program("scontrol")), scope.stream())
                    .toArray(String[]::new);
            return slurm.configured(Command.script(LiveCluster.class, "show.sh", arguments));
        }

        @Override
        public LiveCluster parse(CommandResult result) {
            if (result.truncated()) {
                throw new TaskFailure("Slurm's description of its nodes is too long to read. Shorten their comments.");
            }
            if (!result.succeeded()) {
                throw new TaskFailure("Slurm's controller does not answer. Check that slurmctld and munge run, and that"
                        + " \"scontrol show nodes\" works on this host. It gave: "
                        + (result.timedOut()
                                ? "no answer in time"
                                : result.stderr().strip()));
            }
            return LiveCluster.parse(result.stdout());
        }

        @Override
        public boolean live() {
            return true;
        }
    }
}
