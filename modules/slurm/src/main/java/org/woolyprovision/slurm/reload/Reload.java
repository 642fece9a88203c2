package org.woolyprovision.slurm.reload;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.slurm.cluster.Cluster;
import org.woolyprovision.slurm.cluster.ClusterNode;
import org.woolyprovision.slurm.cluster.LiveCluster;
import org.woolyprovision.slurm.cluster.LiveNode;
import org.woolyprovision.slurm.config.Gres;
import org.woolyprovision.slurm.config.Node;
import org.woolyprovision.slurm.host.Daemon;
import org.woolyprovision.slurm.host.Distribution;
import org.woolyprovision.slurm.host.HostFiles;
import org.woolyprovision.slurm.host.SlurmHost;
import org.woolyprovision.slurm.hostlist.Hostlist;
import org.woolyprovision.slurm.version.SlurmVersion;

/**
 * The stages of a reload on one host. A node that reports less of a GRES than the controller expects becomes invalid,
 * so up to 24.05 slurmd restarts before the controller, unless a count goes down.
 */
public record Reload(HostView host, SlurmHost slurm, Duration limit) {
    private static final Duration SLURMD_LIMIT = Duration.ofSeconds(30);

    public Outcome nodesFirst() {
        if (!restartsSlurmd()) {
            return Outcome.of(Result.OK.with("later", false));
        }
        boolean later = slurm.distribution() == Distribution.CONFIGLESS || lowersACount();
        return Outcome.of(later ? List.of() : restart(slurm.slurmd().orElseThrow()))
                .reporting(Result.OK.with("later", later));
    }

    public Outcome controller() {
        refuseToKillGpuJobs();
        if (version().reconfiguresFully()) {
            return Outcome.of(reconfigure());
        }
        String absent = "No slurmctld runs on " + host.name() + ", and Slurm " + version()
                + " must restart it. Run this stage on the controller, and start slurmctld if it is stopped.";
        return Outcome.of(restart(slurm.slurmctld().orElseThrow(() -> new TaskFailure(absent))));
    }

    /** Asked at the reload itself, which may be owed from an earlier run, or carry someone else's edit. */
    private void refuseToKillGpuJobs() {
        Cluster cluster = Cluster.on(host, slurm);
        List<String> atRisk = cluster.nodes().values().stream()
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

    public Outcome nodesLast() {
        if (!restartsSlurmd()) {
            return Outcome.of(Result.OK);
        }
        Daemon slurmd = slurm.slurmd().orElseThrow();
        // A configless node gets the new files only by restarting, so its own say nothing.
        boolean stale = slurm.distribution() == Distribution.CONFIGLESS
                || !filesReadBy(slurmd).isCurrent(host);
        return Outcome.of(stale ? restart(slurmd) : List.of());
    }

    /** Present if slurmctld has died here. */
    public Optional<Outcome> reviveController() {
        return revive("slurmctld", slurm.slurmctld(), limit)
                .map(start -> version().reconfiguresFully() ? Outcome.of(start, reconfigure()) : Outcome.of(start));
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
                        "start " + daemon + " again", script(wait, daemon, unit), Change.Effect.DECLARED))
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
                "run scontrol reconfigure", script(limit, "reconfigure", ""), Change.Effect.DECLARED);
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

    private boolean lowersACount() {
        String name = slurm.nodeName().orElse("");
        Node node =
                HostFiles.of(host, slurm).meaningOf(slurm.requireConf()).nodes().get(name);
        if (node == null) {
            return false;
        }
        Map<String, Long> wanted = Gres.totals(node.gres());
        LiveNode live =
                host.read(LiveCluster.ofNodes(slurm, List.of(name))).nodes().get(name);
        return live != null
                && live.gres().entrySet().stream()
                        .anyMatch(now -> wanted.getOrDefault(now.getKey(), 0L) < now.getValue());
    }

    private List<Change> restart(Daemon daemon) {
        FilesRead files = filesReadBy(daemon);
        boolean isSlurmd = daemon.name().equals("slurmd");
        if (daemon.unit().isPresent() && !(isSlurmd && daemon.killsChildren())) {
            Command command = script(
                    isSlurmd ? SLURMD_LIMIT : limit,
                    daemon.name(),
                    daemon.unit().get());
            return List.of(new Change.RunCommand("restart " + daemon.name(), command, Change.Effect.DECLARED)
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
                        + " must restart, but no systemd service runs it. Restart it in the way that it was"
                        + " started, and apply again."));
    }

    private FilesRead filesReadBy(Daemon daemon) {
        HostFiles files = HostFiles.of(host, slurm);
        HostPath conf = slurm.requireConf();
        List<HostPath> paths = Stream.of(files.slurmConf(conf), files.gresConf(HostFiles.beside(conf, "gres.conf")))
                .flatMap(tree -> tree.files().stream())
                .map(file -> new HostPath(file.path()))
                .filter(path -> host.checksum(path).isPresent())
                .toList();
        return new FilesRead(daemon.pid(), paths);
    }

    private Command script(Duration wait, String action, String unit) {
        return slurm.configured(Command.script(
                        Reload.class,
                        "restart.sh",
                        slurm.program("scontrol"),
                        Long.toString(wait.toSeconds()),
                        action,
                        unit))
                .within(wait.plusMinutes(4));
    }
}
