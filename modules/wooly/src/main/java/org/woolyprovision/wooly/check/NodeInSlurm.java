package org.woolyprovision.wooly.check;

import java.util.Map;

/**
 * What Slurm says of the node that is checked.
 *
 * @param name empty if Slurm has no such node
 * @param problem why Slurm cannot be used from the node; empty if it can
 * @param invalid why Slurm finds the node invalid, unless that is for its pool, which this run mends
 */
public record NodeInSlurm(
        String name,
        String problem,
        boolean runsSlurmd,
        String invalid,
        Map<String, Long> gres,
        Map<String, Long> gresUsed) {}
