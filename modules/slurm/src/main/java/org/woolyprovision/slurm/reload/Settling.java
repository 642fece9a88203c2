package org.woolyprovision.slurm.reload;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.slurm.cluster.LiveCluster;
import org.woolyprovision.slurm.cluster.LiveNode;
import org.woolyprovision.slurm.config.Gres;
import org.woolyprovision.slurm.config.Node;
import org.woolyprovision.slurm.config.SlurmConf;
import org.woolyprovision.slurm.host.HostFiles;
import org.woolyprovision.slurm.host.SlurmHost;
import org.woolyprovision.slurm.hostlist.Hostlist;

/**
 * The last stage of a reload: waiting for nodes to register, and judging how they did.
 *
 * @param wanted each node's GRES counts in the files
 */
public record Settling(SlurmHost slurm, Map<String, Map<String, Long>> wanted, Duration limit) {

    /** Leaves out the nodes that are powered off, which read their files when they next start. */
    public static Settling of(HostView host, SlurmHost slurm, Set<String> nodes, Duration limit) {
        Map<String, Map<String, Long>> wanted = new LinkedHashMap<>();
        if (!nodes.isEmpty()) {
            SlurmConf conf = HostFiles.of(host, slurm).meaningOf(slurm.requireConf());
            for (String name : nodes) {
                Node node = conf.nodes().get(name);
                if (node == null) {
                    throw new InputException(
                            slurm.requireConf() + " does not define " + name, "use the name that \"sinfo -N\" shows");
                }
                wanted.put(name, Gres.totals(node.gres()));
            }
            host.read(LiveCluster.ofNodes(slurm, nodes)).nodes().values().stream()
                    .filter(LiveNode::isPoweredOff)
                    .forEach(node -> wanted.remove(node.name()));
        }
        return new Settling(slurm, wanted, limit);
    }

    public Outcome plan() {
        if (wanted.isEmpty()) {
            return Outcome.of(new Drains(slurm).settle(List.of(), limit))
                    .then(results -> results.get(0).succeeded()
                            ? judge(Map.of(), results.get(0))
                            : Result.OK.failing("Slurm does not tell the state of its nodes: "
                                    + results.get(0).explanation()));
        }
        String hostlist = Hostlist.compress(wanted.keySet());
        Fact<LiveCluster> afterwards = LiveCluster.ofNodes(slurm, wanted.keySet());
        return Outcome.of(
                        new Drains(slurm).settle(wanted.keySet(), limit),
                        new Change.RunCommand(
                                "check the state of " + hostlist, afterwards.command(), Change.Effect.NONE))
                .then(results -> results.size() < 2
                        ? Result.OK.failing("Waiting for " + hostlist + " failed. Check \"scontrol show nodes "
                                + hostlist + "\". It gave: " + results.get(0).explanation())
                        : judge(afterwards.parse(results.get(1)).nodes(), results.get(0)));
    }

    Result judge(Map<String, LiveNode> live, CommandResult settled) {
        List<String> resumed = Drains.named("resumed", settled);
        List<String> restored = Drains.named("restored", settled);
        Set<String> downBefore = Set.copyOf(Drains.named("skipped", settled));
        Map<String, List<String>> faults = new LinkedHashMap<>();
        List<String> silent = new ArrayList<>();
        wanted.forEach((name, counts) -> {
            if (downBefore.contains(name)) {
                return;
            }
            LiveNode node = live.get(name);
            fault(node, counts)
                    .ifPresent(fault -> faults.computeIfAbsent(fault, key -> new ArrayList<>())
                            .add(name));
            if (node != null && node.isSilent()) {
                silent.add(name);
            }
        });
        Result result =
                Result.OK.with("resumed", resumed).with("restored", restored).warning(leftDrained(live));
        if (!faults.isEmpty()) {
            return result.failing(faults.entrySet().stream()
                    .map(fault -> Hostlist.compress(fault.getValue()) + ": " + fault.getKey())
                    .collect(Collectors.joining("\n")));
        }
        if (!silent.isEmpty()) {
            return result.deferring(Hostlist.compress(silent) + " did not register within " + limit.toSeconds()
                    + " seconds. Check that slurmd runs there, read its log, and apply again.");
        }
        List<String> said = new ArrayList<>();
        if (!resumed.isEmpty()) {
            said.add("Resumed " + Hostlist.compress(resumed) + ", which the reload had drained.");
        }
        if (!restored.isEmpty()) {
            said.add(Hostlist.compress(restored) + ": still drained, with the earlier reason put back.");
        }
        return result.saying(String.join("\n", said));
    }

    private List<String> leftDrained(Map<String, LiveNode> live) {
        List<String> names = live.values().stream()
                .filter(node -> wanted.containsKey(node.name()) && node.state().contains("DRAIN"))
                .filter(node -> !node.isInvalid() && node.reason().startsWith("gres/"))
                .map(LiveNode::name)
                .toList();
        String hostlist = Hostlist.compress(names);
        return names.isEmpty()
                ? List.of()
                : List.of(
                        hostlist + ": the GRES are valid now, but a drain from before this reload stays. To end it, run"
                                + " \"scontrol update NodeName=" + hostlist + " State=RESUME\".");
    }

    private static Optional<String> fault(@Nullable LiveNode node, Map<String, Long> counts) {
        if (node == null) {
            return Optional.of("the controller does not know the node. Reload the controller first.");
        }
        if (node.isInvalid()) {
            return Optional.of(
                    "Slurm finds the node invalid: " + node.reason() + ". Make the node's gres.conf and devices"
                            + " agree with slurm.conf (\"slurmd -G\" shows what it finds), restart slurmd there, and resume it.");
        }
        return counts.entrySet().stream()
                .filter(count -> !count.getValue().equals(node.gres().getOrDefault(count.getKey(), 0L)))
                .findFirst()
                .map(count -> "the controller counts " + node.gres().getOrDefault(count.getKey(), 0L) + " of "
                        + count.getKey() + ", and slurm.conf says " + count.getValue()
                        + ". Check that the name is in GresTypes, and that slurmctld reads this slurm.conf.");
    }
}
