package org.woolyprovision.slurm.jobs;

import java.util.List;
import java.util.Set;
import org.woolyprovision.slurm.config.Gres;

/**
 * What an empty node has to give.
 *
 * @param memory in MiB
 */
record Shape(long cpus, long memory, Set<String> features, List<Gres> gres) {

    /** How many of a GRES it has that would satisfy {@code wanted}, whatever the count of that. */
    long count(Gres wanted) {
        return gres.stream()
                .filter(own -> own.name().equals(wanted.name()))
                .filter(own -> wanted.type().isEmpty() || own.type().equals(wanted.type()))
                .mapToLong(Gres::count)
                .sum();
    }
}
