package org.woolyprovision.wooly.prolog;

import java.util.Optional;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.slurm.cluster.Cluster;
import org.woolyprovision.slurm.host.SlurmHost;

@Named("wooly_prolog_plan")
@Doc(
        "On the controller: fails if a node would lack the task prolog, and registers in `chained` the site's own prolog, which ours must call.")
public final class WoolyPrologPlan implements TaskModule<WoolyPrologPlan.Args> {

    public record Args(
            @Doc("Which nodes get the prolog.") Coverage coverage,

            @Doc("The file that remembers the site's prolog once `slurm.conf` names ours.")
            HostPath memo,

            @Doc("The path of `slurm.conf`, if it is not found.")
            Optional<HostPath> conf,

            @Doc("The folder of Slurm's commands, if it is not found.")
            Optional<HostPath> binDir) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        Cluster cluster = Cluster.on(host, SlurmHost.on(host, args.conf(), args.binDir()));
        args.coverage().check(cluster);
        // Ours under an earlier folder is still ours, and must not be chained.
        String chained = Optional.of(cluster.taskProlog())
                .filter(named -> !named.isEmpty()
                        && !new HostPath(named)
                                .name()
                                .equals(args.coverage().prolog().name()))
                .or(() -> host.content(args.memo())
                        .flatMap(memo -> memo.text()
                                .lines()
                                .map(String::strip)
                                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                                .findFirst()))
                .orElse("");
        return Outcome.of(Result.OK.with("chained", chained));
    }
}
