package org.woolyprovision.slurm.module;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.saved.Findings.Place;
import org.woolyprovision.slurm.guard.Exposure;
import org.woolyprovision.slurm.guard.ReservingGuard;
import org.woolyprovision.slurm.host.SlurmHost;

@Named("slurm_guard")
@Doc("A guard, for a block's `provision_guard`: reserves the node, and finds the jobs that the block would harm.")
public final class SlurmGuardModule implements ReservingGuard<SlurmGuardModule.Args> {
    public record Args(
            @Doc("The host's name in Slurm.") String node,

            @Doc("A job that holds any of these stands in the way.")
            Optional<List<String>> gres,

            @Doc(
                    "The GRES counts that the node is to get. Jobs stand in the way if they use more, or if the count of `gpu`, `shard` or `mps` changes and they hold any of the three.")
            Optional<Map<String, Long>> counts,

            @Doc("The counts that it has of those, and that a rollback gives back.")
            Optional<Map<String, Long>> oldCounts,

            @Doc(SlurmHost.CONF_DOC) Optional<HostPath> conf,
            @Doc(SlurmHost.BIN_DIR_DOC) Optional<HostPath> binDir) {
        public Args {
            if (counts.isPresent() != oldCounts.isPresent()) {
                throw new IllegalArgumentException("counts and old_counts go together");
            }
        }
    }

    @Override
    public Exposure exposure(Args args) {
        return Exposure.of(
                args.node(),
                args.gres().orElse(List.of()),
                args.oldCounts().orElse(Map.of()),
                args.counts().orElse(Map.of()));
    }

    @Override
    public SlurmHost slurm(Place<Args> place) {
        return SlurmHost.on(place.host(), place.args().conf(), place.args().binDir());
    }

    @Override
    public Args reversed(Args args) {
        return new Args(args.node(), args.gres(), args.oldCounts(), args.counts(), args.conf(), args.binDir());
    }
}
