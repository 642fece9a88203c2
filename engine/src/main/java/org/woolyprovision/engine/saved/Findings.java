package org.woolyprovision.engine.saved;

import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a dry run found. Steps go by their number in the {@link StepIndex}.
 *
 * @param open the steps that may do more than {@code changes}
 * @param state a digest of each managed path, as the run first saw it
 * @param unreachable for each host that was lost, the steps that it had come through
 * @param deferred the hosts on which a module left its work for later
 */
public record Findings(
        List<Planned> changes,
        Map<StepOn, Leeway> open,
        Map<Place, String> state,
        Map<String, Set<Integer>> unreachable,
        Set<String> deferred) {

    public record StepOn(int step, String host) {}

    /** {@code aspect} is what of the path was looked at, in a message's words. */
    public record Place(String host, String path, String aspect) {}

    /**
     * One change.
     *
     * @param target the host that is changed: {@code host}, unless the step is delegated
     * @param path empty for a command
     */
    public record Planned(int step, String host, String target, String path, String digest) {

        /** Of several hosts that delegate the same change, whichever comes first makes it. */
        Planned byAnyHost() {
            return new Planned(step, target, target, path, digest);
        }
    }
}
