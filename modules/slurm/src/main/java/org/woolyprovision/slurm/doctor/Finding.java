package org.woolyprovision.slurm.doctor;

import java.util.Optional;
import java.util.Set;

/**
 * Something that is wrong.
 *
 * @param id its rule's
 * @param effect what users will experience
 */
public record Finding(
        String id,
        Severity severity,
        String summary,
        Optional<Place> place,
        Set<String> nodes,
        String effect,
        Fix fix) {

    public Finding on(Set<String> others) {
        return new Finding(id, severity, summary, place, others, effect, fix);
    }
}
