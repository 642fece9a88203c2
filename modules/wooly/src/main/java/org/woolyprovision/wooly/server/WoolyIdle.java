package org.woolyprovision.wooly.server;

import java.util.List;
import java.util.Optional;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.slurm.cluster.LiveCluster;
import org.woolyprovision.slurm.host.SlurmHost;

@Named("wooly_idle")
@Doc("A handler that lets another one run only when no job holds any of the node's pool. Until then it stays owed.")
public final class WoolyIdle implements TaskModule<WoolyIdle.Args> {

    public record Args(
            @Doc("The handler to run when the node is idle.")
            String handler,

            @Doc("The pool's GRES name.") String gres,

            @Doc("The server's unit. While that is not running, no job can be harmed.")
            String name,

            @Doc("Whether to go ahead whatever is running.") @Default("false")
            boolean force,

            @Doc("The path of `slurm.conf`, if it is not found.")
            Optional<HostPath> conf,

            @Doc("The folder of Slurm's commands, if it is not found.")
            Optional<HostPath> binDir) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        SlurmHost slurm = SlurmHost.on(host, args.conf(), args.binDir());
        long used = slurm.nodeName()
                .map(node -> host.read(LiveCluster.ofNodes(slurm, List.of(node)))
                        .nodes()
                        .get(node))
                .map(node -> node.gresUsed().getOrDefault(args.gres(), 0L))
                .orElse(0L);
        boolean busy = used > 0 && !args.force() && host.read(new Running(args.name()));
        Result result = Result.OK.with("busy", busy);
        return Outcome.of(
                busy
                        ? result.deferring(
                                "jobs hold part of the pool, and restarting the server would kill them. It keeps its old settings for now.\n"
                                        + "Apply again when they have ended, or set wooly_on_busy to force.")
                        : result.owing(args.handler()));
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
