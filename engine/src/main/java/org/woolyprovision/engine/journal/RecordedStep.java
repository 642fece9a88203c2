package org.woolyprovision.engine.journal;

import java.util.Optional;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.HostPath;

/**
 * An entry, with the marks and copies beside it.
 *
 * @param stem the path of its files, less their endings
 * @param undoneBy the run that has taken it back, unless that one has been taken back in turn
 */
public record RecordedStep(Entry entry, Ending ending, HostPath stem, Optional<String> undoneBy) {
    public enum Ending {
        DONE,
        FAILED,
        /** The run was cut off: the change may or may not have been made. */
        UNKNOWN
    }

    public String runId() {
        return stem.parent().orElseThrow().name();
    }

    /** What was at the path, if the entry says that it was saved. */
    public HostPath oldCopy() {
        return new HostPath(stem + ".old");
    }

    /** What was written, if that was small and no secret. */
    public HostPath newCopy() {
        return new HostPath(stem + ".new");
    }

    /** Whether it did or may have done something to the host. A write that failed left its file as it was. */
    public boolean isChange() {
        if (entry.step() instanceof Step.OnPath change) {
            return ending != Ending.FAILED || (change.before().kind() == FileState.Kind.DIRECTORY && change.saved());
        }
        return entry.step() instanceof Step.Ran;
    }
}
