package org.woolyprovision.engine.drift;

import java.util.List;
import java.util.stream.Stream;

/** A finding in the making: it has no task and no id yet. */
record DraftFinding(
        String host,
        String subject,
        Cause cause,
        Severity severity,
        String message,
        List<String> details,
        String diff,
        PathHistory history) {

    DraftFinding(String host, String subject, Cause cause, Severity severity, String message) {
        this(host, subject, cause, severity, message, List.of(), "", PathHistory.NONE);
    }

    DraftFinding rated(Severity other) {
        return new DraftFinding(host, subject, cause, other, message, details, diff, history);
    }

    /** Several tasks may edit one file. Their diffs follow each other, as their edits would. */
    DraftFinding and(DraftFinding later) {
        return new DraftFinding(
                host,
                subject,
                cause,
                severity.atLeast(later.severity) ? severity : later.severity,
                message,
                Stream.concat(details.stream(), later.details.stream())
                        .distinct()
                        .toList(),
                diff.isEmpty() || diff.endsWith("\n") || later.diff.isEmpty()
                        ? diff + later.diff
                        : diff + "\n" + later.diff,
                history);
    }
}
