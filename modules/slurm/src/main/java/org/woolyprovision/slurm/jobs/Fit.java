package org.woolyprovision.slurm.jobs;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.woolyprovision.slurm.config.Gres;
import org.woolyprovision.slurm.jobs.Capacity.Section;

/**
 * Whether a request could ever be met in one partition. Each need is tried by itself, so in doubt a job fits.
 *
 * @param memoryPerCpu the default that the job takes; 0 if it takes none
 * @param spreadsShards whether a job's shards on a node may come from several GPUs
 */
record Fit(Request request, long memoryPerCpu, boolean spreadsShards) {
    private record Usable(Shape shape, long count) {}

    boolean in(Section partition) {
        List<Usable> usable = new ArrayList<>();
        List<String> found = new ArrayList<>();
        partition.nodes().forEach((shape, names) -> {
            if (suits(shape)) {
                usable.add(new Usable(
                        shape,
                        names.size()
                                - request.excluded().stream()
                                        .filter(names::contains)
                                        .count()));
                request.required().stream().filter(names::contains).forEach(found::add);
            }
        });
        // With more names than nodes, the list is one to choose from.
        return found.size() >= Math.min(request.required().size(), request.mostNodes())
                && best(usable, shape -> 1) >= request.leastNodes()
                && best(usable, this::cpus) >= request.cpus()
                && request.perJob().stream().allMatch(gres -> best(usable, shape -> shape.count(gres)) >= gres.count())
                && Constraint.counts(request.constraint()).entrySet().stream()
                        .allMatch(term -> usable.stream()
                                        .filter(some -> Constraint.admits(
                                                term.getKey(), some.shape().features()))
                                        .mapToLong(Usable::count)
                                        .sum()
                                >= term.getValue());
    }

    private boolean suits(Shape shape) {
        return cpus(shape) >= request.cpusPerNode()
                && (memoryPerCpu > 0 || shape.memory() >= request.memory())
                && Constraint.admits(request.constraint(), shape.features())
                && request.perNode().stream().allMatch(gres -> inOnePiece(shape, gres) >= gres.count())
                && request.perJob().stream().allMatch(gres -> shape.count(gres) > 0);
    }

    private long cpus(Shape shape) {
        return memoryPerCpu == 0 ? shape.cpus() : Math.min(shape.cpus(), shape.memory() / memoryPerCpu);
    }

    private long inOnePiece(Shape shape, Gres gres) {
        boolean onOneGpu = Stream.of("shard", "mps").anyMatch(gres.name()::equals) && !spreadsShards;
        long gpus = onOneGpu ? Math.max(1, shape.count(new Gres("gpu", gres.type(), true, 1))) : 1;
        return (shape.count(gres) + gpus - 1) / gpus;
    }

    /** The most of something that as many nodes as the job may have can give. */
    private long best(List<Usable> usable, ToLongFunction<Shape> amount) {
        long room = request.mostNodes();
        long total = 0;
        for (Usable some : usable.stream()
                .sorted(Comparator.comparingLong((Usable each) -> amount.applyAsLong(each.shape()))
                        .reversed())
                .toList()) {
            long taken = Math.min(room, some.count());
            total += taken * amount.applyAsLong(some.shape());
            room -= taken;
        }
        return total;
    }
}
