package org.woolyprovision.slurm.reload;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.slurm.cluster.Cluster;
import org.woolyprovision.slurm.cluster.LiveCluster;
import org.woolyprovision.slurm.cluster.LiveNode;
import org.woolyprovision.slurm.config.Gres;
import org.woolyprovision.slurm.config.Node;
import org.woolyprovision.slurm.config.SlurmConf;
import org.woolyprovision.slurm.guard.Reservation;
import org.woolyprovision.slurm.host.HostFiles;
import org.woolyprovision.slurm.host.SlurmHost;
import org.woolyprovision.slurm.hostlist.Hostlist;

/** Asked at the reload itself, which may be owed from an earlier run, or carry someone else's edit. */
public final class JobsAtRisk {
    private JobsAtRisk() {}

    static void refuse(HostView host, SlurmHost slurm, Set<String> guarded) {
        Cluster cluster = Cluster.on(host, slurm);
        refuseToKillGpuJobs(HostFiles.of(host, slurm).meaningOf(slurm.requireConf()), cluster.live(), guarded);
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

    private static void refuseToKillGpuJobs(SlurmConf conf, LiveCluster live, Set<String> guarded) {
        List<String> atRisk = conf.nodes().values().stream()
                .filter(node -> !guarded.contains(node.name()))
                .filter(node -> Optional.ofNullable(live.nodes().get(node.name()))
                        .filter(now -> now.usesGpus() && (isRecounted(now, node) || now.isRetypedBy(node.gres())))
                        .isPresent())
                .map(Node::name)
                .toList();
        if (!atRisk.isEmpty()) {
            throw new TaskFailure("slurm.conf changes the GPUs of " + Hostlist.compress(atRisk)
                    + ", and a reload now would kill the jobs that hold one there.\n"
                    + "Do not restart slurmctld by hand. Drain those nodes, and apply again when the jobs have ended.");
        }
    }

    private static boolean isRecounted(LiveNode now, Node inFiles) {
        Map<String, Long> wanted = Gres.totals(inFiles.gres());
        return Gres.ON_GPUS.stream()
                .anyMatch(name -> !now.gres().getOrDefault(name, 0L).equals(wanted.getOrDefault(name, 0L)));
    }

    /**
     * For a rollback, before the files go back. It holds only the nodes whose journals it has read, and the controller's
     * file goes back for all.
     */
    public static Optional<String> unheld(HostView host, SlurmHost slurm, Set<String> changed) {
        if (changed.isEmpty() || slurm.problem(host).isPresent()) {
            return Optional.empty();
        }
        Set<String> held = host.read(Reservation.all(slurm)).getOrDefault(Reservation.WORK, Set.of());
        List<String> exposed = host.read(LiveCluster.ofNodes(slurm, changed)).nodes().values().stream()
                .filter(node -> !held.contains(node.name()))
                .filter(node -> node.usesGpus() || Collections.disjoint(node.state(), List.of("DOWN", "DRAIN")))
                .map(LiveNode::name)
                .toList();
        return exposed.isEmpty()
                ? Optional.empty()
                : Optional.of("the GPUs of " + Hostlist.compress(exposed)
                        + " would change too, which kills the jobs that hold one, and this rollback does not hold those nodes.\n"
                        + "Make them reachable and leave out --limit, or drain them and wait for their jobs to end.");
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
