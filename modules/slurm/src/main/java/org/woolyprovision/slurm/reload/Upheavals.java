package org.woolyprovision.slurm.reload;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.slurm.cluster.Cluster;
import org.woolyprovision.slurm.cluster.ClusterNode;
import org.woolyprovision.slurm.host.SlurmHost;
import org.woolyprovision.slurm.hostlist.Hostlist;

/** Edits that we never make, and that end running jobs when the controller reads them. */
public final class Upheavals {
    private Upheavals() {}

    /** Each as a phrase. Ask only while the controller has files to read: it corrects some values as it does. */
    public static List<String> on(HostView host, SlurmHost slurm) {
        return of(Cluster.on(host, slurm), host.read(new SelectType(slurm)));
    }

    static List<String> of(Cluster cluster, Optional<String> selectType) {
        List<String> found = new ArrayList<>();
        List<String> resized = cluster.nodes().values().stream()
                .filter(node ->
                        node.live().filter(live -> live.cpus() != node.cpus()).isPresent())
                .map(ClusterNode::name)
                .toList();
        if (!resized.isEmpty()) {
            found.add("the CPUs of " + Hostlist.compress(resized));
        }
        selectType
                .filter(live -> !cluster.selectType().isEmpty() && !live.equals(cluster.selectType()))
                .ifPresent(live -> found.add("SelectType"));
        return found;
    }

    private record SelectType(SlurmHost slurm) implements Fact<Optional<String>> {
        @Override
        public Command command() {
            return slurm.command("scontrol", "show", "config");
        }

        @Override
        public Optional<String> parse(CommandResult result) {
            return result.stdout()
                    .lines()
                    .filter(line -> line.startsWith("SelectType "))
                    .map(line -> line.replaceFirst(".*= ", "").strip())
                    .findFirst();
        }

        @Override
        public boolean live() {
            return true;
        }
    }
}
