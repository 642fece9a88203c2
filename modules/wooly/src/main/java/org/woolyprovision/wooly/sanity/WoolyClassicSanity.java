package org.woolyprovision.wooly.sanity;

import java.util.List;
import java.util.Map;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;

@Named("wooly_classic_sanity")
@Doc(
        "Proves with jobs that this node's `gpu` or `shard` works. They are submitted and waited for as by `wooly_sanity`.")
public final class WoolyClassicSanity implements TaskModule<WoolyClassicSanity.Args> {

    public enum Kind {
        GPU,
        SHARD
    }

    public record Args(
            @Doc("What to prove.") Kind gres,
            @Doc("How many GPUs the node has.") int gpus,

            @Doc("Whether the partition gives out whole nodes, so that no two jobs can run at once.") @Default("false")
            boolean exclusive,

            @Doc("How to submit them.") Submission job) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        String script = Command.script(WoolyClassicSanity.class, "classic-job.sh")
                .script()
                .orElseThrow();
        return args.job()
                .plan(
                        host,
                        "run the " + (args.gres() == Kind.GPU ? "gpu" : "shard") + " sanity jobs",
                        Map.of("JOB_SCRIPT", script),
                        jobs(args));
    }

    private static List<String> jobs(Args args) {
        String array = args.job().timeWithWait() + " --array=0-";
        if (args.gres() == Kind.SHARD) {
            // Slurm picks the GPU. Of one task more than there are GPUs, two must meet.
            return List.of(
                    args.exclusive()
                            ? counting("--gres=shard:1", 1)
                            : "together --gres=shard:1 " + array + args.gpus());
        }
        // More would keep a busy node's proof waiting, and show nothing more.
        int several = Math.min(2, args.gpus());
        return List.of(
                args.exclusive() || several < 2 ? counting("--gpus=1", 1) : "apart --gpus=1 " + array + 1,
                counting("--gres=gpu:" + several, several),
                counting("--gpus-per-node=" + several, several));
    }

    private static String counting(String option, int gpus) {
        return "count:" + gpus + ":" + option + " " + option;
    }
}
