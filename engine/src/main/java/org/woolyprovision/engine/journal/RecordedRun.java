package org.woolyprovision.engine.journal;

import java.util.List;
import java.util.Optional;
import org.woolyprovision.engine.plan.HostView;

/**
 * One run as a host's journal has it.
 *
 * @param steps in the order in which they were begun
 * @param finished false if the run is still going, or was interrupted or cut off
 */
public record RecordedRun(RunHeader header, List<RecordedStep> steps, boolean finished) {
    /** Empty if that run changed nothing here. A newer or damaged file is a {@code TaskFailure}. */
    public static Optional<RecordedRun> read(HostView host, StateFolder state, String id) {
        RunFolders folders = RunFolders.of(host, state, List.of(id));
        return folders.ids().contains(id) ? Optional.of(folders.run(id)) : Optional.empty();
    }

    /** The steps that a rollback is concerned with: not those that the run itself put back. */
    public List<RecordedStep> lasting() {
        return steps.stream()
                .filter(step ->
                        !step.entry().origin().puttingBack() && !step.undoneBy().equals(Optional.of(header.id())))
                .toList();
    }
}
