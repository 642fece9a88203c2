package org.woolyprovision.wooly.prolog;

import java.util.List;
import org.woolyprovision.engine.plan.HostPath;

/**
 * How far this run brings the task prolog.
 *
 * @param covered Slurm's names of the nodes that get it
 * @param lacking Slurm's names of the nodes that were seen without it, and have not got it since
 * @param lost the inventory's names of the hosts that failed or could not be reached
 * @param ownCopies whether every host that was reached has its own copy of {@code slurm.conf}
 * @param shared whether the admin says that all nodes see the one file
 * @param allowGaps whether the admin vouches for the nodes that this run does not try
 * @param maxHeldPercent how many of Slurm's nodes may be held although they are up
 */
public record Coverage(
        HostPath prolog,
        Listing listing,
        List<String> covered,
        List<String> lacking,
        List<String> lost,
        boolean ownCopies,
        boolean shared,
        boolean allowGaps,
        int maxHeldPercent) {}
