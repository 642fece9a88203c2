package org.woolyprovision.wooly.server;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.engine.saved.Findings.Place;
import org.woolyprovision.slurm.config.Gres;
import org.woolyprovision.slurm.guard.Exposure;
import org.woolyprovision.slurm.guard.ReservingGuard;
import org.woolyprovision.slurm.host.SlurmHost;

@Named("wooly_guard")
@Doc(
        "A guard, for the `provision_guard` of a block that changes the server or the client: as `slurm_guard`, and it also minds other people's containers.")
public final class WoolyGuard implements ReservingGuard<WoolyGuard.Args> {
    public record Args(
            @Doc("The host's name in Slurm.") String node,

            @Doc("The name of the server's unit and container.")
            String name,

            @Doc("The pool's GRES name. Jobs that hold some stand in the way, unless the server is down already.")
            String gres,

            @Doc("Whether the pool is to take the place of `gpu`, whose jobs then stand in the way too.")
            @Default("false")
            boolean takesGpus,

            @Doc("Whether a server that was started by hand runs in place of ours.") @Default("false")
            boolean byHand,

            @Doc("Whether systemd will read its unit files again, which can strip containers of their GPUs.")
            @Default("true")
            boolean daemonReload,

            @Doc(SlurmHost.CONF_DOC) Optional<HostPath> conf,

            @Doc(SlurmHost.BIN_DIR_DOC) Optional<HostPath> binDir) {}

    @Override
    public Exposure exposure(Args args) {
        List<String> harmed = new ArrayList<>(args.takesGpus() ? Gres.ON_GPUS : List.of());
        harmed.add(args.gres());
        return Exposure.of(args.node(), harmed, Map.of(), Map.of());
    }

    @Override
    public SlurmHost slurm(Place<Args> place) {
        return SlurmHost.on(place.host(), place.args().conf(), place.args().binDir());
    }

    @Override
    public Args reversed(Args args) {
        return args;
    }

    @Override
    public List<Obstacle> onHost(List<Obstacle> found, Place<Args> own) {
        Args args = own.args();
        List<Obstacle> obstacles = new ArrayList<>(found);
        obstacles.removeIf(obstacle -> obstacle.subject().equals(args.gres())
                && !args.byHand()
                && !own.host().read(new Running(args.name())));
        List<String> exposed = args.daemonReload() ? own.host().read(new ExposedContainers(args.name())) : List.of();
        if (!exposed.isEmpty()) {
            obstacles.add(new Obstacle(
                    "containers",
                    "Having systemd read the server's unit could take the GPUs from the running containers "
                            + String.join(", ", exposed) + ".",
                    Optional.empty()));
        }
        return obstacles;
    }

    private record Running(String unit) implements Fact<Boolean> {
        @Override
        public Command command() {
            return Command.of("systemctl", "is-active", "--", unit);
        }

        // Only a clear answer may let a restart past the jobs.
        @Override
        public Boolean parse(CommandResult result) {
            return !Set.of("inactive", "failed", "activating")
                    .contains(result.stdout().strip());
        }

        @Override
        public boolean live() {
            return true;
        }
    }

    private record ExposedContainers(String ours) implements Fact<List<String>> {
        @Override
        public Command command() {
            return Command.script(WoolyGuard.class, "exposed.sh", ours);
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
