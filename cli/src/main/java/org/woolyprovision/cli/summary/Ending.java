package org.woolyprovision.cli.summary;

import org.woolyprovision.engine.report.RunReport;
import org.woolyprovision.engine.report.Status;

/** How a command ended. */
public enum Ending {
    OK(0),
    FAILED(1),
    DRIFT(2),
    INCOMPLETE(3),
    BAD_INPUT(4),
    INTERNAL_ERROR(1),
    /** The shell sees 128 plus the signal's number; this is Ctrl-C's. */
    INTERRUPTED(130);

    private final int exitCode;

    Ending(int exitCode) {
        this.exitCode = exitCode;
    }

    public int exitCode() {
        return exitCode;
    }

    /** The first that applies, from the gravest down. */
    public static Ending of(Mode mode, RunReport report) {
        boolean badInput = report.results()
                .anyMatch(result -> result.status() == Status.FAILED
                        && !result.diagnostics().isEmpty());
        if (badInput && !report.changedAHost()) {
            return BAD_INPUT;
        }
        if (report.has(Status.FAILED)) {
            return FAILED;
        }
        if (mode == Mode.DRIFT && report.has(Status.CHANGED)) {
            return DRIFT;
        }
        boolean unfinished = report.has(Status.UNREACHABLE)
                || report.has(Status.DEFERRED)
                || report.stopped().isPresent();
        return unfinished ? INCOMPLETE : OK;
    }
}
