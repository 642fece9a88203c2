package org.woolyprovision.wooly.pool;

import java.util.List;
import java.util.Map;

/** What to do on a node whose GPUs Slurm already hands out. The pool is meant in their place: both can book one GPU. */
public enum ClassicGpus {
    /** Leave the node out until the admin has chosen. */
    STOP,
    /** Take them out of Slurm's files, once no job holds them. */
    REPLACE,
    /** Slurm keeps those that Wooly does not get. */
    SPLIT,
    /** Offer both. */
    OVERLAP;

    /** In the order in which they can be removed: the first two are fatal to slurmctld without the last. */
    static final List<String> NAMES = List.of("shard", "mps", "gpu");

    public static boolean anyIn(Map<String, Long> counts) {
        return NAMES.stream().anyMatch(name -> counts.getOrDefault(name, 0L) > 0);
    }
}
