package org.woolyprovision.cli.summary;

import java.util.List;
import java.util.Optional;
import org.woolyprovision.engine.drift.Cause;
import org.woolyprovision.engine.drift.DriftReport;
import org.woolyprovision.engine.drift.Finding;
import org.woolyprovision.engine.drift.Severity;
import org.woolyprovision.engine.report.RunReport;
import org.woolyprovision.engine.report.Status;

/** How a command ended. */
public enum Ending {
    OK(0),
    FAILED(1),
    DRIFT(2),
    /** {@code doctor} found an error. */
    FAULTS(2),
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
    public static Ending of(RunReport report) {
        boolean badInput = report.results()
                .anyMatch(result -> result.status() == Status.FAILED
                        && !result.diagnostics().isEmpty());
        if (badInput && !report.changedAHost()) {
            return BAD_INPUT;
        }
        if (report.has(Status.FAILED)) {
            return FAILED;
        }

        boolean unfinished = report.has(Status.UNREACHABLE)
                || report.has(Status.DEFERRED)
                || report.stopped().isPresent();
        return unfinished ? INCOMPLETE : OK;
    }

    /** Only findings from {@code threshold} up count, and none without one. A task that failed always counts. */
    public static Ending ofDrift(RunReport run, DriftReport drift, Optional<Severity> threshold) {
        Ending ofRun = of(run);
        return ofRun == BAD_INPUT || ofRun == INTERRUPTED ? ofRun : ofFindings(drift, threshold);
    }

    public static Ending ofFindings(DriftReport drift, Optional<Severity> threshold) {
        List<Cause> causes = drift.findings().stream()
                .filter(finding -> !finding.isSilenced())
                .filter(finding -> finding.cause() == Cause.ERROR
                        || threshold.filter(finding.severity()::atLeast).isPresent())
                .map(Finding::cause)
                .toList();
        if (causes.contains(Cause.ERROR)) {
            return FAILED;
        }
        if (causes.stream().anyMatch(Cause::isDrift)) {
            return DRIFT;
        }
        return causes.isEmpty() && drift.stopped().isEmpty() ? OK : INCOMPLETE;
    }
}
