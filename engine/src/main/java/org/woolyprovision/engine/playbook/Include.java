package org.woolyprovision.engine.playbook;

import java.util.List;
import java.util.Optional;
import org.woolyprovision.engine.diagnostic.SourceRange;

/**
 * {@code include_tasks} or {@code include_role}. Its own keywords decide whether and how often its steps run, and are
 * not in the steps' keywords; its {@code vars}, and what it inherited itself, are.
 *
 * @param name raw
 */
public record Include(
        Object name,
        SourceRange source,
        Keywords keywords,
        Optional<Loop> loop,
        Optional<String> register,
        Inclusion inclusion)
        implements Step {

    /** None where only the run can tell. */
    public List<Step> steps() {
        return inclusion.known().map(Included::steps).orElse(List.of());
    }
}
