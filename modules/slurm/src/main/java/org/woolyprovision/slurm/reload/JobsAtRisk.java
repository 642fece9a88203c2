package org.woolyprovision.slurm.reload;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.slurm.cluster.Cluster;
import org.woolyprovision.slurm.cluster.ClusterNode;
import org.woolyprovision.slurm.host.SlurmHost;
import org.woolyprovision.slurm.hostlist.Hostlist;

/** Asked at the reload itself, which may be owed from an earlier run, or carry someone else's edit. */
final class JobsAtRisk {
    private JobsAtRisk() {}

    static void refuse(HostView host, SlurmHost slurm, Set<String> guarded) {
        Cluster cluster = Cluster.on(host, slurm);
        refuseToKillGpuJobs(cluster, guarded);
        List<String> dropped = Unread.dropped(cluster);
        List<String> inUse = dropped.isEmpty()
                ? dropped
                : dropped.stream().filter(host.read(new InUse(slurm))::contains).toList();
        if (!inUse.isEmpty()) {
            throw new TaskFailure(
                    "slurm.conf no longer has " + String.join(", ", inUse)
                            + ", and a reload now would end the jobs there.\n"
                            + "Do not restart slurmctld by hand. Take that edit back, or apply again when the jobs have ended.");
        }
    }

    private static void refuseToKillGpuJobs(Cluster cluster, Set<String> guarded) {
        List<String> atRisk = cluster.nodes().values().stream()
                .filter(node -> !guarded.contains(node.name()))
                .filter(node -> node.live()
                        .filter(live -> !live.gres()
                                .getOrDefault("gpu", 0L)
                                .equals(node.gres().getOrDefault("gpu", 0L)))
                        .filter(live -> Stream.of("gpu", "shard", "mps")
                                .anyMatch(name -> live.gresUsed().getOrDefault(name, 0L) > 0))
                        .isPresent())
                .map(ClusterNode::name)
                .toList();
        if (!atRisk.isEmpty()) {
            throw new TaskFailure("slurm.conf changes the gpu count of " + Hostlist.compress(atRisk)
                    + ", and a reload now would kill the jobs that hold a GPU there.\n"
                    + "Do not restart slurmctld by hand. Drain those nodes, and apply again when the jobs have ended.");
        }
    }

    /** The partitions and nodes that have a job, running or pending. */
    private record InUse(SlurmHost slurm) implements Fact<Set<String>> {
        @Override
        public Command command() {
            return slurm.command("squeue", "--all", "--noheader", "--format=%P %N");
        }

        @Override
        public Set<String> parse(CommandResult result) {
            if (!result.succeeded() || result.truncated()) {
                throw new TaskFailure("slurm.conf drops a node or a partition, and squeue does not tell whether jobs"
                        + " are there. Reload Slurm yourself, or take that edit back. It gave: "
                        + result.stderr().strip());
            }
            return result.stdout()
                    .lines()
                    .distinct()
                    .map(line -> line.strip().split(" ", 2))
                    .flatMap(job -> Stream.concat(
                            Arrays.stream(job[0].split(",")),
                            job.length < 2 ? Stream.empty() : Hostlist.expand(job[1]).stream()))
                    .collect(Collectors.toSet());
        }

        @Override
        public boolean live() {
            return true;
        }
    }
}
