package org.woolyprovision.wooly.prolog;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.slurm.cluster.LiveCluster;
import org.woolyprovision.slurm.config.SlurmConf;
import org.woolyprovision.slurm.host.HostFiles;
import org.woolyprovision.slurm.host.SlurmHost;
import org.woolyprovision.slurm.hostlist.Hostlist;

@Named("wooly_prolog_plan")
@Doc(
        "On the controller: fails if a job could reach a node without the task prolog. Registers the site's own prolog in `chained`, the nodes to `hold`, the held ones that are `excused`, and the `ledger`'s new text.")
public final class WoolyPrologPlan implements TaskModule<WoolyPrologPlan.Args> {

    public record Args(
            @Doc("How jobs get their variables.") Injection injection,
            @Doc("Which nodes get the prolog.") Coverage coverage,

            @Doc("The file that remembers the site's prolog once `slurm.conf` names ours.")
            HostPath memo,

            @Doc("The file that remembers which nodes have the prolog.")
            HostPath ledger,

            @Doc("The pool's GRES name.") String gres,

            @Doc("The nodes that this run has held. If given, it is too late to hold any other.")
            Optional<List<String>> held,

            @Doc("Whether to go on, as a drift check does, where a run would stop.") @Default("false")
            boolean lenient,

            @Doc("The path of `slurm.conf`, if it is not found.")
            Optional<HostPath> conf,

            @Doc("The folder of Slurm's commands, if it is not found.")
            Optional<HostPath> binDir) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        SlurmHost slurm = SlurmHost.on(host, args.conf(), args.binDir());
        SlurmConf conf = HostFiles.of(host, slurm).meaningOf(slurm.requireConf());
        HostPath prolog = args.coverage().prolog();
        Ledger ledger = Ledger.read(host, args.ledger());
        String named = conf.value("TaskProlog").orElse("");
        if (args.injection() == Injection.NONE) {
            refuseToAbandon(named, prolog, ledger, args.memo());
            return Outcome.of(Result.OK.with("chained", ""));
        }
        if (named.equals(prolog.text())
                && !SiteProlog.wasOurs(named, ledger)
                && !conf.items("GresTypes").contains(args.gres())) {
            throw new TaskFailure(
                    "wooly_prolog_path is " + prolog
                            + ", which is the site's own TaskProlog and would be overwritten. Choose another path; ours calls the site's.");
        }
        String chained = SiteProlog.chained(
                named, host.content(args.memo()).map(Content::text).orElse(""), prolog, ledger);
        LiveCluster live = host.read(LiveCluster.whole(slurm));
        Set<String> held = new TreeSet<>(Hold.nodes(host, slurm));
        args.held().ifPresent(held::addAll);
        Gaps gaps = new Gaps(
                args.coverage(),
                Roster.of(conf.nodes(), live.nodes(), args.coverage().listing()),
                ledger.nodesWith(prolog.text(), chained),
                held,
                live.taskProlog().equals(prolog.text()));
        Result result = Result.OK
                .with("chained", chained)
                .with("hold", List.copyOf(gaps.toHold()))
                .with("excused", List.copyOf(gaps.excused()))
                .with(
                        "ledger",
                        ledger.with(prolog.text(), new Ledger.Entry(gaps.having(), chained))
                                .text());
        if (!args.lenient()) {
            gaps.obstacle().or(() -> tooLate(args, gaps)).ifPresent(why -> {
                throw new TaskFailure(why);
            });
        }
        return Outcome.of(args.held().isPresent() ? result.warning(gaps.warnings()) : result);
    }

    private static Optional<String> tooLate(Args args, Gaps gaps) {
        return args.held()
                .filter(held -> !gaps.toHold().isEmpty())
                .map(
                        held -> Hostlist.compress(gaps.toHold())
                                + " may lack the task prolog and is not held, so slurm.conf was not made to name it. Apply again, with all tags.");
    }

    // Nodes that join later would lack a file that nothing looks after any more.
    private static void refuseToAbandon(String named, HostPath prolog, Ledger ledger, HostPath memo) {
        if (SiteProlog.isOurs(named, prolog, ledger)) {
            throw new TaskFailure("wooly_injection is none, and slurm.conf still names our task prolog " + named + ".\n"
                    + "Take TaskProlog out of every copy and reload Slurm. If the site had its own, " + memo
                    + " has the path to put back.");
        }
    }
}
