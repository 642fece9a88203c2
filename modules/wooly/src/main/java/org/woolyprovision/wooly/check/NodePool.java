package org.woolyprovision.wooly.check;

import java.util.List;
import java.util.Optional;
import org.woolyprovision.wooly.gpu.Gpu;
import org.woolyprovision.wooly.gpu.GpuChoice;
import org.woolyprovision.wooly.gpu.Gpus;
import org.woolyprovision.wooly.pool.ClassicGpus;

/**
 * A node's pool. It never shrinks for a card that is only not seen.
 *
 * @param gpus how many the server has; on a sick node how many it should, so that drift can still check its files
 * @param uuids those of the server's GPUs; none if it has all of the node's
 */
public record NodePool(long mib, int gpus, List<String> uuids) {

    private static final String SIZE = "the pool's size";

    static NodePool of(PoolWishes wishes, Gpus seen, Machine machine, NodeInSlurm slurm, Findings found) {
        List<Gpu> cards = seen.cards();
        long expected = wishes.gpuCount()
                .map(Long::valueOf)
                .orElseGet(() -> Math.max(machine.gpusOnBus(), inSlurm(wishes, cards, slurm)));
        found.ofGpus(seen, expected);
        GpuChoice choice = wishes.gpus().orElse(GpuChoice.ALL);
        List<Gpu> pooled = choice.pooled(cards);
        if (cards.isEmpty() || cards.size() < expected) {
            return new NodePool(
                    pooled.isEmpty() ? 0 : size(wishes, pooled, machine, found),
                    wishes.gpus().map(named -> named.names().size()).orElse((int) expected),
                    List.of());
        }
        checkChoice(wishes, cards, slurm, found);
        return new NodePool(
                pooled.isEmpty() ? 0 : size(wishes, pooled, machine, found),
                pooled.size(),
                pooled.size() == cards.size()
                        ? List.of()
                        : pooled.stream().map(Gpu::uuid).toList());
    }

    /** For a GPU that uses the system's RAM. Rounded, since a new kernel changes the RAM by a few MiB. */
    public static long ofUnifiedMemory(long ramMib, int percent) {
        return ramMib * percent / 100 / 1000 * 1000;
    }

    /** How many cards Slurm's counts speak of. With MIG, those of {@code gpu} are parts of cards. */
    private static long inSlurm(PoolWishes wishes, List<Gpu> cards, NodeInSlurm slurm) {
        long classic =
                cards.stream().anyMatch(Gpu::migEnabled) ? 0 : slurm.gres().getOrDefault("gpu", 0L);
        boolean overlapping = classic == slurm.gpuCount() && classic == cards.size();
        return wishes.classicGpus() == ClassicGpus.SPLIT && !overlapping
                ? classic + slurm.gpuCount()
                : Math.max(classic, slurm.gpuCount());
    }

    private static void checkChoice(PoolWishes wishes, List<Gpu> cards, NodeInSlurm slurm, Findings found) {
        GpuChoice choice = wishes.gpus().orElse(GpuChoice.ALL);
        List<String> unknown = choice.unknownAmong(cards);
        List<String> sliced = cards.stream()
                .filter(card -> card.migEnabled() && choice.includes(card))
                .map(card -> "GPU " + card.index())
                .toList();
        int usable = choice.pooled(cards).size();
        String mig = "MIG is on for " + String.join(", ", sliced);
        if (!unknown.isEmpty()) {
            found.problem(
                    Findings.GPUS,
                    "wooly_gpus names " + String.join(", ", unknown)
                            + ", which the node does not have.\nLook for a lost card, or correct it by \"nvidia-smi -L\".");
        } else if (usable == 0) {
            found.problem(
                    "MIG",
                    mig + ", which leaves none for the pool.\nTurn MIG off, or take the host out of wooly_nodes.");
        } else if (!sliced.isEmpty()
                && usable < slurm.gpuCount()
                && wishes.gpuCount().isEmpty()) {
            // A card that had MIG on before would make up the number for one that is lost.
            found.problem(
                    "MIG",
                    mig + ", which leaves " + usable + " of the pool's " + slurm.gpuCount()
                            + " GPUs. The pool is left as it is.\nIf no card is lost, set wooly_gpu_count to "
                            + cards.size() + " for this host.");
        } else if (!sliced.isEmpty()) {
            found.warnings.add(
                    mig + ", which is left out of the pool. To end this warning, list the others in wooly_gpus.");
        }
        if (wishes.classicGpus() == ClassicGpus.SPLIT && cards.stream().allMatch(choice::includes)) {
            found.problem(
                    Findings.GPUS,
                    "wooly_gpus takes every GPU, so split leaves none to Slurm.\nLook for a lost card, or set wooly_classic_gpus to replace.");
        }
    }

    private static long size(PoolWishes wishes, List<Gpu> cards, Machine machine, Findings found) {
        Optional<Gpu> unmeasured =
                cards.stream().filter(card -> card.memoryMib().isEmpty()).findFirst();
        boolean unified = cards.stream()
                .allMatch(card -> card.memoryMib().isEmpty()
                        && wishes.unifiedModels().stream().anyMatch(card.name()::contains));
        long usable = unified
                ? ofUnifiedMemory(machine.ramMib(), wishes.unifiedPercent())
                : cards.stream().mapToLong(card -> card.memoryMib().orElse(0L)).sum() - wishes.reserveMib();
        long pool = wishes.mib().orElse(usable);
        if (unmeasured.isPresent() && !unified && wishes.mib().isEmpty()) {
            found.problem(
                    SIZE,
                    "nvidia-smi does not tell the memory of the "
                            + unmeasured.get().name()
                            + ".\nSet wooly_pool_mib for this host. If the GPU uses the system's RAM, add it to wooly_unified_models.");
        } else if (pool <= 0) {
            found.problem(
                    SIZE,
                    "the pool comes to " + pool + " MiB.\nLower wooly_reserve_mib, or set wooly_pool_mib above 0.");
        } else if (unmeasured.isEmpty() && pool > usable) {
            found.warnings.add("wooly_pool_mib is " + pool + ", and the GPUs have " + usable
                    + " MiB beside the server's reserve. Slurm will start more than fits.");
        } else if (unified && wishes.mib().isEmpty()) {
            found.warnings.add("the " + cards.get(0).name() + " uses the system's RAM, so its pool of " + pool
                    + " MiB and the jobs' --mem count the same memory. Set wooly_pool_mib to divide it between them.");
        }
        return pool;
    }
}
