package org.woolyprovision.wooly.check;

import java.util.Map;

/**
 * What Slurm says of the node that is checked.
 *
 * @param name empty if Slurm has no such node
 * @param problem why Slurm cannot be used from the node; empty if it can
 * @param invalid why Slurm finds the node invalid, unless that is for its pool, which this run mends
 * @param gpuCount how many GPUs its features speak of; 0 if it has no pool
 * @param down whether it is out of service; known only to a drift check
 */
public record NodeInSlurm(
        String name,
        String problem,
        boolean runsSlurmd,
        String invalid,
        Map<String, Long> gres,
        int gpuCount,
        boolean down) {}
