package org.woolyprovision.slurm.cluster;

import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * A node as the controller sees it now.
 *
 * @param state the base state and then its flags, such as {@code IDLE}, {@code DRAIN}
 * @param reason the first line of why it is down or drained, without who and when; empty if there is none
 * @param gres the configured count of each name, over all its types
 */
public record LiveNode(
        String name,
        List<String> state,
        String reason,
        boolean hasRegistered,
        long cpus,
        long realMemory,
        List<String> features,
        Map<String, Long> gres,
        Map<String, Long> gresUsed) {

    public boolean isInvalid() {
        return state.contains("INVALID_REG");
    }

    /** Whether Slurm expects no {@code slurmd} there. */
    public boolean isPoweredOff() {
        return !Collections.disjoint(state, List.of("POWERED_DOWN", "POWERING_DOWN", "FUTURE"));
    }

    public boolean isSilent() {
        return !hasRegistered || state.contains("UNKNOWN") || state.contains("NOT_RESPONDING");
    }
}
