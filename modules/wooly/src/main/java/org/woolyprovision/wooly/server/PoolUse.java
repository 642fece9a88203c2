package org.woolyprovision.wooly.server;

import java.util.List;
import java.util.Optional;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.slurm.cluster.LiveCluster;
import org.woolyprovision.slurm.host.SlurmHost;

/** Whether jobs depend on the server. */
final class PoolUse {
    private PoolUse() {}

    static boolean holdsJobs(String unit, String gres, SlurmHost slurm, HostView host) {
        return host.read(new Running(unit))
                && slurm.nodeName()
                        .map(node -> host.read(LiveCluster.ofNodes(slurm, List.of(node)))
                                .nodes()
                                .get(node))
                        .filter(node -> node.gresUsed().getOrDefault(gres, 0L) > 0)
                        .isPresent();
    }

    static Optional<String> objection(String unit, String gres, SlurmHost slurm, HostView host) {
        return Optional.of("jobs hold part of the pool, and taking the server back would kill them.\n"
                        + "Roll back when they have ended; draining the node keeps new ones off.")
                .filter(why -> holdsJobs(unit, gres, slurm, host));
    }

    private record Running(String unit) implements Fact<Boolean> {
        @Override
        public Command command() {
            return Command.of("systemctl", "is-active", "--quiet", "--", unit);
        }

        @Override
        public Boolean parse(CommandResult result) {
            return result.succeeded();
        }

        @Override
        public boolean live() {
            return true;
        }
    }
}
