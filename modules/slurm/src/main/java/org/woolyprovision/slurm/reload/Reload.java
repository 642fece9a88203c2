package org.woolyprovision.slurm.reload;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.slurm.cluster.LiveCluster;
import org.woolyprovision.slurm.cluster.LiveNode;
import org.woolyprovision.slurm.config.Gres;
import org.woolyprovision.slurm.config.Node;
import org.woolyprovision.slurm.host.Controllers;
import org.woolyprovision.slurm.host.Daemon;
import org.woolyprovision.slurm.host.HostFiles;
import org.woolyprovision.slurm.host.SlurmHost;
import org.woolyprovision.slurm.version.SlurmVersion;

/**
 * The stages of a reload on one host. A node that reports less of a GRES than the controller expects becomes invalid,
 * so up to 24.05 slurmd restarts before the controller, unless a count goes down.
 */
public record Reload(HostView host, SlurmHost slurm, Duration limit) {
    private static final Duration SLURMD_LIMIT = Duration.ofSeconds(30);

    /** @param liveGres what the controller has for this node, if that is known without asking it */
    public Outcome nodesFirst(Optional<Map<String, Long>> liveGres) {
        if (!restartsSlurmd()) {
            return Outcome.of(Result.OK.with("later", false));
        }
        boolean later = slurm.slurmdIsConfigless() || lowersACount(liveGres);
        return Outcome.of(later ? List.of() : restart(slurm.slurmd().orElseThrow()))
                .reporting(Result.OK.with("later", later));
    }

    /** The jobs on {@code guarded} nodes are a guard's business, which may have been told to wait for them or to end them. */
    public Outcome controller(Set<String> guarded) {
        JobsAtRisk.refuse(host, slurm, guarded);
        if (version().reconfiguresFully()) {
            return Outcome.of(reconfigure());
        }
        String absent = "No slurmctld runs on " + host.name() + ", and Slurm " + version()
                + " must restart it. Run this stage on the controller, and start slurmctld if it is stopped.";
        Daemon slurmctld = slurm.slurmctld().orElseThrow(() -> new TaskFailure(absent));
        Controllers controllers = host.read(Controllers.seenFrom(slurm));
        List<String> warnings = controllers.standsBy()
                ? List.of(controllers.inCharge().orElseThrow() + " is in charge now. Unless this run restarts"
                        + " slurmctld there too, do that yourself.")
                : List.of();
        return Outcome.of(restartController(slurmctld, controllers)).reporting(Result.OK.warning(warnings));
    }

    /**
     * In 22.05 and 24.11 a reconfigure does not reach a controller that stands by. It restarts after the one in charge
     * answers again, so there is always one that runs, and it finds no reason to take over.
     */
    public Outcome backup() {
        if (slurm.slurmctld().isEmpty() || filesReadBy(slurm.slurmctld().get()).isCurrent(host)) {
            return Outcome.of(Result.OK);
        }
        Controllers controllers = host.read(Controllers.seenFrom(slurm));
        // By the time of a rollback, the two may have changed places.
        return controllers.standsBy() || !version().reconfiguresFully()
                ? Outcome.of(restartController(slurm.slurmctld().get(), controllers))
                : Outcome.of(Result.OK);
    }

    /** A backup that was in charge would stand by for a whole {@code SlurmctldTimeout}, with nobody in charge. */
    private List<Change> restartController(Daemon slurmctld, Controllers controllers) {
        String own = controllers.own().orElse("");
        if (controllers.standsBy()) {
            return restart(slurmctld, "restart slurmctld, which stands by", "standby", own);
        }
        return controllers.isBackup()
                ? restart(
                        slurmctld,
                        "restart slurmctld, and have it take over again",
                        "takeover",
                        Integer.toString(controllers.names().indexOf(own)))
                : restart(slurmctld, "restart slurmctld", "slurmctld", "");
    }

    public Outcome nodesLast() {
        if (!restartsSlurmd()) {
            return Outcome.of(Result.OK);
        }
        Daemon slurmd = slurm.slurmd().orElseThrow();
        // A configless node gets the new files only by restarting, so its own say nothing.
        boolean stale = slurm.slurmdIsConfigless() || !filesReadBy(slurmd).isCurrent(host);
        return Outcome.of(stale ? restart(slurmd) : List.of());
    }

    /** Present if slurmctld has died here. */
    public Optional<Outcome> reviveController() {
        return revive("slurmctld", slurm.slurmctld(), limit)
                .map(start -> version().reconfiguresFully() ? Outcome.of(start, reconfigure()) : Outcome.of(start));
    }

    public Optional<Outcome> reviveBackup() {
        return revive("slurmctld", slurm.slurmctld(), limit).map(Outcome::of);
    }

    /** Also waits for a reconfigure to arrive, since the next thing to go may be a prolog that the newer files named. */
    public Outcome nodesLastAfterRollback() {
        if (slurm.slurmd().isEmpty() || restartsSlurmd()) {
            return revive("slurmd", slurm.slurmd(), SLURMD_LIMIT)
                    .map(Outcome::of)
                    .orElseGet(this::nodesLast);
        }
        Command wait = slurm.configured(Command.script(
                Reload.class,
                "reread.sh",
                slurm.program("scontrol"),
                Long.toString(SLURMD_LIMIT.toSeconds()),
                slurm.requireConf().text()));
        return Outcome.of(new Change.RunCommand("wait until slurmd has read its files", wait, Change.Effect.NONE))
                .then(results -> results.get(0).succeeded()
                        ? Result.OK
                        : Result.OK.deferring("slurmd has not taken up the reconfigure within "
                                + SLURMD_LIMIT.toSeconds() + " seconds. Check that the controller reaches it."));
    }

    /** With no process to ask, the unit is taken to have its usual name. */
    private Optional<Change> revive(String daemon, Optional<Daemon> running, Duration wait) {
        String unit = daemon + ".service";
        return running.isEmpty() && host.read(new HasDied(unit))
                ? Optional.of(new Change.RunCommand(
                        "start " + daemon + " again", script(wait, daemon, unit, ""), Change.Effect.DECLARED))
                : Optional.empty();
    }

    private record HasDied(String unit) implements Fact<Boolean> {
        @Override
        public Command command() {
            return Command.of("systemctl", "is-active", "--", unit);
        }

        @Override
        public Boolean parse(CommandResult result) {
            return Set.of("failed", "activating").contains(result.stdout().strip());
        }
    }

    private Change reconfigure() {
        return new Change.RunCommand(
                "run scontrol reconfigure", script(limit, "reconfigure", "", ""), Change.Effect.DECLARED);
    }

    private boolean restartsSlurmd() {
        return slurm.slurmd().isPresent() && !version().reconfiguresFully();
    }

    private SlurmVersion version() {
        String scontrol = slurm.program("scontrol");
        return slurm.version()
                .orElseThrow(() -> new TaskFailure("Slurm's version decides how it is reloaded, and \"" + scontrol
                        + " -V\" does not tell it. Make that command work."));
    }

    private boolean lowersACount(Optional<Map<String, Long>> liveGres) {
        String name = slurm.nodeName().orElse("");
        Node node =
                HostFiles.of(host, slurm).meaningOf(slurm.requireConf()).nodes().get(name);
        if (node == null) {
            return false;
        }
        Map<String, Long> wanted = Gres.totals(node.gres());
        return liveGres
                .or(() -> Optional.ofNullable(host.read(LiveCluster.ofNodes(slurm, List.of(name)))
                                .nodes()
                                .get(name))
                        .map(LiveNode::gres))
                .orElse(Map.of())
                .entrySet()
                .stream()
                .anyMatch(now -> wanted.getOrDefault(now.getKey(), 0L) < now.getValue());
    }

    private List<Change> restart(Daemon slurmd) {
        return restart(slurmd, "restart slurmd", "slurmd", "");
    }

    private List<Change> restart(Daemon daemon, String description, String action, String detail) {
        FilesRead files = filesReadBy(daemon);
        boolean isSlurmd = daemon.name().equals("slurmd");
        if (daemon.unit().isPresent() && !(isSlurmd && daemon.killsChildren())) {
            Command command = script(
                    isSlurmd ? SLURMD_LIMIT : limit, action, daemon.unit().get(), detail);
            return List.of(new Change.RunCommand(description, command, Change.Effect.DECLARED)
                    .setting(files, files.wanted(host)));
        }
        if (files.isCurrent(host)) {
            return List.of();
        }
        throw new TaskFailure(daemon.unit()
                .map(unit ->
                        "Restarting " + unit + " would kill the jobs on this node. Set KillMode=process in the unit,"
                                + " as Slurm's own has it, and apply again.")
                .orElse(daemon.name()
                        + " must restart, but no systemd service runs it. Start it as a service, and apply"
                        + " again. Or edit Slurm's files and restart it yourself: with wooly_manage_slurm set to false,"
                        + " the bundled playbooks print the lines."));
    }

    private FilesRead filesReadBy(Daemon daemon) {
        return FilesRead.by(daemon, slurm, Unread.allFiles(host, slurm));
    }

    private Command script(Duration wait, String action, String unit, String detail) {
        return slurm.configured(Command.script(
                        Reload.class,
                        "restart.sh",
                        slurm.program("scontrol"),
                        Long.toString(wait.toSeconds()),
                        action,
                        unit,
                        detail))
                .within(wait.plusMinutes(4));
    }
}
