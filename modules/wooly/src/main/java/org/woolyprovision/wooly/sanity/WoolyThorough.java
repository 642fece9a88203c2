package org.woolyprovision.wooly.sanity;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.RenderedTemplate;
import org.woolyprovision.engine.module.SourceFile;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.slurm.cluster.LiveCluster;
import org.woolyprovision.slurm.cluster.LiveNode;
import org.woolyprovision.slurm.host.SlurmHost;
import org.woolyprovision.slurm.hostlist.Hostlist;
import org.woolyprovision.wooly.gpu.Gpus;

@Named("wooly_thorough")
@Doc(
        "Proves with jobs that this node's pool is shared and counted, that other jobs are untouched, and that its GPU-count features are right.")
public final class WoolyThorough implements TaskModule<WoolyThorough.Args> {
    private static final int PROOFS = 4;

    public record Args(
            @Doc("The sanity job's batch script.") RenderedTemplate script,

            @Doc("The program that it finds as `sanity-sums.py`.")
            SourceFile program,

            @Doc("The pool's GRES name.") String gres,

            @Doc(
                    "The fewest MiB of the pool that a job may be given. With less than twice that free, the task is deferred.")
            long vramMib,

            @Doc("What the GPU count is added to, to make a feature.")
            String featurePrefix,

            @Doc("The nodes that have such a feature and no pool.")
            List<String> strays,

            @Doc("Seconds that `nvidia-smi` may take.") @Default("30")
            int timeout,

            @Doc("How to submit the jobs. Three run at once.")
            Submission job) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        SlurmHost slurm = SlurmHost.on(host, args.job().conf(), args.job().binDir());
        Optional<LiveNode> node = slurm.nodeName()
                .map(name -> host.read(LiveCluster.ofNodes(slurm, List.of(name)))
                        .nodes()
                        .get(name));
        long pool = node.map(live -> live.gres().get(args.gres())).orElse(0L);
        if (pool == 0) {
            throw new TaskFailure("Slurm has no " + args.gres() + " for this node. Run apply.");
        }
        if (!args.strays().isEmpty()) {
            throw new TaskFailure("--constraint=" + args.featurePrefix() + "N also selects "
                    + Hostlist.compress(args.strays()) + ", with no pool. Take the feature off in slurm.conf.");
        }
        Gpus gpus = host.read(Gpus.within(Duration.ofSeconds(args.timeout())));
        gpus.problem().ifPresent(problem -> {
            throw new TaskFailure(problem);
        });
        long free = pool - node.orElseThrow().gresUsed().getOrDefault(args.gres(), 0L);
        if (free < Math.max(4, Math.min(pool, 2 * args.vramMib()))) {
            return Outcome.of(Result.OK.deferring("only " + free
                    + " MiB of the pool are free, too few for two jobs. Run it again when jobs have ended."));
        }
        int cards = gpus.cards().size();
        String higher = Stream.concat(
                        Stream.of(cards + 1),
                        node.orElseThrow().features().stream()
                                .filter(feature -> feature.matches(Pattern.quote(args.featurePrefix()) + "\\d{1,4}"))
                                .map(feature -> Integer.valueOf(
                                        feature.substring(args.featurePrefix().length()))))
                .filter(count -> count > cards)
                .distinct()
                .map(String::valueOf)
                .collect(Collectors.joining(" "));
        return args.job()
                .plan(
                        host,
                        "run the thorough sanity jobs",
                        "thorough.sh",
                        PROOFS,
                        List.of("--time=" + args.job().minutesForAll(PROOFS)),
                        Map.of(
                                "JOB_SCRIPT",
                                Command.script(WoolyThorough.class, "thorough-job.sh")
                                        .script()
                                        .orElseThrow(),
                                "JOB_SUMS",
                                args.script().text(),
                                "JOB_PROGRAM",
                                Content.of(args.program().path()).text(),
                                "JOB_VARIABLE",
                                "USE_WOOLY=1",
                                "POOL",
                                args.gres(),
                                "POOL_MIB",
                                Long.toString(pool),
                                "FREE_MIB",
                                Long.toString(free),
                                "FEATURE",
                                args.featurePrefix(),
                                "GPUS",
                                Integer.toString(cards),
                                "HIGHER",
                                higher));
    }
}
