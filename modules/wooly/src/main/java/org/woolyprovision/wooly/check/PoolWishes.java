package org.woolyprovision.wooly.check;

import java.util.List;
import java.util.Optional;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.wooly.gpu.GpuChoice;
import org.woolyprovision.wooly.pool.ClassicGpus;

/** What the admin has said of a node's pool. */
public record PoolWishes(
        @Doc("The GPUs that Wooly gets, by index or UUID; by default all.")
        Optional<GpuChoice> gpus,

        @Doc("How many GPUs the node must have, in place of what Slurm and the PCI bus say.")
        Optional<Integer> gpuCount,

        @Doc("The pool in MiB, in place of the computed one.")
        Optional<Long> mib,

        @Doc("MiB of the node's VRAM that the server keeps for itself.")
        long reserveMib,

        @Doc("The models whose memory is the system's RAM.") List<String> unifiedModels,
        @Doc("The share of the RAM that is their pool.") int unifiedPercent,
        @Doc("What to do if Slurm also hands out the GPUs.") ClassicGpus classicGpus) {}
