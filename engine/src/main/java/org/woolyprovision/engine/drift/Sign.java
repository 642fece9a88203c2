package org.woolyprovision.engine.drift;

import java.util.List;
import java.util.stream.Stream;

/** A finding in the making: it has no task and no id yet. */
record Sign(
        String host,
        String subject,
        Cause cause,
        Severity severity,
        String message,
        List<String> details,
        String diff,
        History history) {

    Sign(String host, String subject, Cause cause, Severity severity, String message) {
        this(host, subject, cause, severity, message, List.of(), "", History.NONE);
    }

    Sign rated(Severity other) {
        return new Sign(host, subject, cause, other, message, details, diff, history);
    }

    /** Several tasks may edit one file. Their diffs follow each other, as their edits would. */
    Sign and(Sign later) {
        return new Sign(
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
