package org.woolyprovision.engine.lookup;

import java.nio.file.Path;
import java.util.List;

/** What lookups have to know of the run that they are part of. Used by many threads. */
public interface LookupRun {
    /** For variables that are read outside a playbook's run. */
    LookupRun OUTSIDE_A_RUN = new LookupRun() {};

    /** False while validating. */
    default boolean runsCommands() {
        return true;
    }

    /** Whether this is a dry run or a validation, where a value may be unknown. */
    default boolean predicts() {
        return false;
    }

    /** The absolute paths that earlier tasks would have written here, had they really run. */
    default List<Path> unwritten() {
        return List.of();
    }

    /** Whether an earlier task that did not really run might have made any file here. */
    default boolean mayLackFiles() {
        return false;
    }

    /** Outside a run there is no report to put it in. */
    default void warn(String warning) {}
}
