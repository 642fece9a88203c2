package org.woolyprovision.wooly.check;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.Diagnostics;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.wooly.pool.ClassicGpus;

@Named("wooly_classic_settings")
@Doc("Checks the variables of `gpu`, `shard` and the partitions, and that a host's groups agree. It contacts nothing.")
public final class WoolyClassicSettings implements TaskModule<WoolyClassicSettings.Args> {
    private static final int MOST_SHARDS = 1000;

    public record Args(
            @Doc("The host's groups.") List<String> groups,

            @Doc("What to do where Slurm also hands out a Wooly node's GPUs.")
            ClassicGpus classicGpus,

            @Doc("The GPUs' type.") Optional<String> type,
            @Doc("Shards for each GPU.") long shardsPerGpu,

            @Doc("Whether `OverSubscribe=EXCLUSIVE` is to go.")
            boolean removeExclusive,

            @Doc("The dedicated partitions by group, empty for none.")
            Map<String, String> partitions) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        Diagnostics faults = new Diagnostics();
        for (String group : List.of("gpu_nodes", "shard_nodes")) {
            if (args.groups().containsAll(List.of(group, "wooly_nodes")) && args.classicGpus() != ClassicGpus.OVERLAP) {
                faults.add(Diagnostic.of("a host is in both wooly_nodes and " + group
                                + ", and its wooly_classic_gpus is not overlap")
                        .withRemedy("take it out of one group, or set overlap if a GPU may be booked both ways"));
            }
        }
        // Slurm would read a type that starts with a digit as the count.
        args.type()
                .filter(type -> !type.matches("[a-zA-Z][\\w.-]*"))
                .ifPresent(type -> faults.add(Diagnostic.of("wooly_gpu_type cannot be \"" + type + "\"")
                        .withRemedy("start with a letter, and go on with letters, digits and . _ -")));
        if (args.shardsPerGpu() < 2 || args.shardsPerGpu() > MOST_SHARDS) {
            faults.add(Diagnostic.of("wooly_shards_per_gpu cannot be " + args.shardsPerGpu())
                    .withRemedy("give how many jobs may share one GPU, from 2 to " + MOST_SHARDS));
        }
        args.partitions().forEach((group, name) -> {
            if (!name.matches("(?i)|(?!default$)\\w[\\w.-]*")) {
                faults.add(Diagnostic.of("the partition for " + group + " cannot be named \"" + name + "\"")
                        .withRemedy("use letters, digits and . _ -, and another name than DEFAULT"));
            }
        });
        faults.throwIfAny();
        return Outcome.of(Result.OK);
    }
}
