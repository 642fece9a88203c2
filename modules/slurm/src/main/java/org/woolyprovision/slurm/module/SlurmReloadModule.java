package org.woolyprovision.slurm.module;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.Rereading;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.slurm.host.SlurmHost;
import org.woolyprovision.slurm.jobs.QueueImpact;
import org.woolyprovision.slurm.layout.SeenFile;
import org.woolyprovision.slurm.reload.Drains;
import org.woolyprovision.slurm.reload.JobsAtRisk;
import org.woolyprovision.slurm.reload.Reload;
import org.woolyprovision.slurm.reload.Settling;

@Named("slurm_reload")
@Doc("Makes Slurm take up changed files, by the least disruptive means for its version. Call the stages in order.")
public final class SlurmReloadModule implements Rereading<SlurmReloadModule.Args> {

    public enum Stage {
        PREPARE,
        NODES_FIRST,
        CONTROLLER,
        NODES_LAST,
        BACKUP,
        SETTLE
    }

    public record Args(
            @Doc(
                    "The node stages and `backup` run on each host whose files changed, the others once on the controller.")
            Stage stage,

            @Doc(
                    "For `settle`: the nodes to wait for. For `prepare`: nodes to resume if they are invalid now and the new files mend that.")
            Optional<NodeNames> nodes,

            @Doc("For `controller`: nodes whose GPUs may change, because a guard has seen to their jobs.")
            Optional<NodeNames> guarded,

            @Doc("Seconds to wait for the controller to answer, or for the nodes to register.") @Default("120")
            int timeout,

            @Doc("For `controller`: whether to go on although pending jobs would start without a GRES.")
            @Default("false")
            boolean force,

            @Doc("The variable that stands for `force` in a rollback, if its value then is `force`.")
            Optional<String> forcedBy,

            @Doc(SlurmHost.CONF_DOC) Optional<HostPath> conf,
            @Doc(SlurmHost.BIN_DIR_DOC) Optional<HostPath> binDir,

            @Doc(
                    "For `nodes_first`: the counts that the controller has for the node, in place of asking it. A rollback asks.")
            Optional<Map<String, Long>> liveGres) {

        public Args {
            if (stage == Stage.SETTLE ? nodes.isEmpty() : (nodes.isPresent() && stage != Stage.PREPARE)) {
                throw new IllegalArgumentException("stage: settle needs nodes, and only prepare takes them too");
            }
            if (timeout < 1) {
                throw new IllegalArgumentException("timeout is a number of seconds, from 1");
            }
        }
    }

    @Override
    public Outcome plan(Args args, HostView host) {
        SlurmHost slurm = SlurmHost.on(host, args.conf(), args.binDir());
        Duration limit = Duration.ofSeconds(args.timeout());
        Reload reload = new Reload(host, slurm, limit);
        return switch (args.stage()) {
            case PREPARE ->
                Outcome.of(new Drains(slurm)
                        .note(args.nodes().map(NodeNames::names).orElse(Set.of())));
            case NODES_FIRST -> reload.nodesFirst(args.liveGres());
            case CONTROLLER ->
                QueueImpact.ofReload(
                        host,
                        slurm,
                        args.force(),
                        () -> reload.controller(
                                args.guarded().map(NodeNames::names).orElse(Set.of())));
            case NODES_LAST -> reload.nodesLast();
            case BACKUP -> reload.backup();
            case SETTLE ->
                Settling.of(host, slurm, args.nodes().orElseThrow().names(), limit)
                        .plan();
        };
    }

    @Override
    public Optional<String> objection(Args args, HostView host, Prospect prospect) {
        return args.guarded()
                .filter(nodes -> prospect.imminent())
                .flatMap(nodes ->
                        JobsAtRisk.unheld(host, SlurmHost.on(host, args.conf(), args.binDir()), nodes.names()));
    }

    /** That a run was forced says nothing of its rollback. */
    @Override
    public Args steered(Args args, Function<String, Optional<String>> variables) {
        boolean force = args.forcedBy().flatMap(variables).equals(Optional.of("force"));
        return new Args(
                args.stage(),
                args.nodes(),
                args.guarded(),
                args.timeout(),
                force,
                args.forcedBy(),
                args.conf(),
                args.binDir(),
                args.liveGres());
    }

    /** The files that are gone may have been the death of a daemon. */
    @Override
    public Outcome afterRollback(Args args, HostView host) {
        SlurmHost slurm = SlurmHost.on(host, args.conf(), args.binDir());
        Reload reload = new Reload(host, slurm, Duration.ofSeconds(args.timeout()));
        Optional<Outcome> instead = switch (args.stage()) {
            case PREPARE -> slurm.problem(host).map(silent -> Outcome.of(Result.OK));
            case NODES_FIRST -> {
                slurm.conf().ifPresent(conf -> SeenFile.refresh(host, conf));
                yield Optional.of(
                        slurm.problem(host).isPresent() ? Outcome.of(Result.OK) : reload.nodesFirst(Optional.empty()));
            }
            case BACKUP -> reload.reviveBackup();
            case CONTROLLER -> reload.reviveController();
            case NODES_LAST -> Optional.of(reload.nodesLastAfterRollback());
            case SETTLE ->
                slurm.problem(host).flatMap(silent -> reload.reviveController()).map(planned -> Outcome.of(Result.OK));
        };
        return instead.orElseGet(() -> plan(args, host));
    }
}
