package org.woolyprovision.wooly.server;

import java.util.List;
import java.util.Optional;
import org.woolyprovision.core.system.Systemd;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.Rereading;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.slurm.host.SlurmHost;

@Named("wooly_restart")
@Doc(
        "Has systemd read the server's unit and restart it. If that would harm a job it is deferred, and registers `busy`.")
public final class WoolyRestart implements Rereading<WoolyRestart.Args> {

    public record Args(
            @Doc("The name of the server's unit and container.")
            String name,

            @Doc("The pool's GRES name.") String gres,

            @Doc("Whether to go ahead whatever is running.") @Default("false")
            boolean force,

            @Doc("The path of `slurm.conf`, if it is not found.")
            Optional<HostPath> conf,

            @Doc("The folder of Slurm's commands, if it is not found.")
            Optional<HostPath> binDir) {}

    // The look and the restart are one task, so that a restart which stays owed is never made without a new look.
    @Override
    public Outcome plan(Args args, HostView host) {
        Optional<String> harm =
                args.force() ? Optional.empty() : harmToJobs(args, host).or(() -> harmToContainers(args, host));
        Result result = Result.OK.with("busy", harm.isPresent());
        return harm.map(why -> Outcome.of(
                        result.deferring(why + "\nApply again when they have ended, or set wooly_on_busy to force.")))
                .orElseGet(() -> Systemd.reloadAndRestart(args.name(), host).reporting(result));
    }

    @Override
    public Outcome afterRollback(Args args, HostView host) {
        return Systemd.reloadAndRefresh(args.name());
    }

    // That the apply was forced does not make its rollback so.
    @Override
    public Optional<String> objection(Args args, HostView host, Prospect prospect) {
        return PoolUse.objection(args.name(), args.gres(), SlurmHost.on(host, args.conf(), args.binDir()), host)
                .or(() -> harmToContainers(args, host).map(why -> why + "\nRoll back when they have ended."));
    }

    private static Optional<String> harmToJobs(Args args, HostView host) {
        return PoolUse.holdsJobs(args.name(), args.gres(), SlurmHost.on(host, args.conf(), args.binDir()), host)
                ? Optional.of(
                        "jobs hold part of the pool, and restarting the server would kill them. It has not read its new files yet.")
                : Optional.empty();
    }

    private static Optional<String> harmToContainers(Args args, HostView host) {
        return Optional.of(host.read(new ExposedContainers(args.name())))
                .filter(names -> !names.isEmpty())
                .map(names -> "having systemd read the server's unit could take the GPUs from the running containers "
                        + String.join(", ", names) + ".");
    }

    private record ExposedContainers(String ours) implements Fact<List<String>> {

        @Override
        public Command command() {
            return Command.script(WoolyRestart.class, "exposed.sh", ours);
        }

        @Override
        public List<String> parse(CommandResult result) {
            if (!result.succeeded()) {
                throw new TaskFailure(
                        "Docker cannot list its containers: " + result.explanation() + "\nMake \"docker ps\" work.");
            }
            return result.stdout().lines().toList();
        }

        @Override
        public boolean live() {
            return true;
        }
    }
}
