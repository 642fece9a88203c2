package org.woolyprovision.wooly.prolog;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.slurm.cluster.Cluster;
import org.woolyprovision.slurm.hostlist.Hostlist;

/**
 * Which nodes get the task prolog in this run. {@code TaskProlog} is cluster-wide, and a node that reads the setting
 * but lacks the file fails every job.
 *
 * @param covered Slurm's names of the nodes that get it
 * @param lost the inventory's names of the hosts that failed or could not be reached
 * @param ownCopies whether every host that was reached has its own copy of {@code slurm.conf}
 * @param allowGaps whether the admin vouches for all other nodes
 */
public record Coverage(HostPath prolog, List<String> covered, List<String> lost, boolean ownCopies, boolean allowGaps) {

    /** Fails if naming the prolog now could break a node; otherwise returns warnings. */
    List<String> check(Cluster cluster) {
        Set<String> gaps = new TreeSet<>(cluster.nodes().keySet());
        // Dynamic nodes are in no file.
        gaps.addAll(cluster.live().nodes().keySet());
        covered.forEach(gaps::remove);
        if (gaps.isEmpty() || allowGaps) {
            return List.of();
        }
        if (cluster.taskProlog().equals(prolog.text())) {
            return List.of(
                    Hostlist.compress(gaps)
                            + ": not part of this run, so neither the task prolog nor a copy of slurm.conf was checked there. Apply to them too.");
        }
        Set<String> atRisk = new TreeSet<>(gaps);
        if (ownCopies) {
            // A lost host keeps its old slurm.conf, which does not name the prolog.
            lost.forEach(host -> atRisk.removeAll(List.of(host, host.replaceFirst("\\..*", ""))));
        }
        if (!atRisk.isEmpty()) {
            throw new TaskFailure(
                    "TaskProlog counts for every node, and a node without the file fails every job. This run cannot put it on "
                            + Hostlist.compress(atRisk) + ".\n"
                            + "List all compute nodes in wooly_nodes or slurm_compute, make them reachable, and run without -l. If they get "
                            + prolog
                            + " in another way, such as a shared folder, set wooly_prolog_allow_gaps to true.");
        }
        return List.of(
                Hostlist.compress(gaps)
                        + ": left with the old slurm.conf and no task prolog. Apply again when they can be reached, and do not copy slurm.conf to them before that.");
    }
}
