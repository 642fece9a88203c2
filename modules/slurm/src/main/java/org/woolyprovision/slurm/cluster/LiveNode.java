package org.woolyprovision.slurm.cluster;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.woolyprovision.slurm.config.Gres;

/**
 * A node as the controller sees it now.
 *
 * @param state the base state and then its flags, such as {@code IDLE}, {@code DRAIN}
 * @param reason the first line of why it is down or drained, without who and when; empty if there is none
 * @param gres the configured count of each name, over all its types
 * @param gpuTypes the count of each type of {@code gpu}, by its name in lower case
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
        Map<String, Long> gresUsed,
        Map<String, Long> gpuTypes) {

    static Map<String, Long> gpuTypesOf(List<Gres> items) {
        return items.stream()
                .filter(item -> item.name().equals("gpu") && !item.type().isEmpty())
                .collect(Collectors.toMap(item -> item.type().toLowerCase(Locale.ROOT), Gres::count, Long::sum));
    }

    /** Where either side has no types, {@code gres.conf} may supply them, and nothing can be told. */
    public boolean isRetypedBy(List<Gres> inFiles) {
        Map<String, Long> wanted = gpuTypesOf(inFiles);
        return !gpuTypes.isEmpty() && !wanted.isEmpty() && !gpuTypes.equals(wanted);
    }

    public boolean usesGpus() {
        return Gres.ON_GPUS.stream().anyMatch(name -> gresUsed.getOrDefault(name, 0L) > 0);
    }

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
