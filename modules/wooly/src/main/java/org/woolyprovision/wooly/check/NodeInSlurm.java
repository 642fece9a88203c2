package org.woolyprovision.wooly.check;

import java.util.Map;
import java.util.Optional;

/**
 * What Slurm says of the node that is checked.
 *
 * @param name empty if Slurm has no such node
 * @param problem why Slurm cannot be used from the node; empty if it can
 * @param invalid why Slurm finds the node invalid, unless that is for a GRES that this run mends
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
        boolean down) {

    /** Why no run can set the node up, with the remedy. */
    Optional<String> fault() {
        if (!problem.isEmpty()) {
            return Optional.of(problem);
        }
        if (name.isEmpty()) {
            return Optional.of(
                    "Slurm has no node for this host.\nAdd it to slurm.conf first, or take it out of its group of GPU nodes.");
        }
        return runsSlurmd
                ? Optional.empty()
                : Optional.of("slurmd is not running.\nStart it with \"systemctl start slurmd\".");
    }

    Optional<String> invalidity() {
        return Optional.of(invalid)
                .filter(reason -> !reason.isEmpty())
                .map(reason -> "Slurm finds the node invalid: " + reason
                        + "\nMake slurm.conf agree with \"slurmd -C\" and \"slurmd -G\" first.");
    }
}
