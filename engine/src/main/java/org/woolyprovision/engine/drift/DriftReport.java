package org.woolyprovision.engine.drift;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * What one drift check found.
 *
 * @param playbook its absolute path
 * @param stopped why the run ended before its last play, if it did
 * @param hosts in inventory order
 * @param findings the gravest first, silenced ones included
 * @param silences those in force, whether or not they cover a finding
 * @param expiredSilences those whose last day has passed
 */
public record DriftReport(
        String runId,
        String playbook,
        Instant started,
        Duration duration,
        Optional<String> stopped,
        List<CheckedHost> hosts,
        List<Finding> findings,
        List<Silence> silences,
        List<Silence> expiredSilences) {

    public Instant finished() {
        return started.plus(duration);
    }

    /** Whether every host was checked to the end, but for those that are expected to be down or are silenced. */
    public boolean complete() {
        return stopped.isEmpty()
                && findings.stream()
                        .filter(finding -> !finding.isSilenced())
                        .noneMatch(finding -> finding.cause() == Cause.UNREACHABLE || finding.cause() == Cause.ERROR);
    }

    /** The roles and plays of all hosts, each once. */
    public List<String> areas() {
        return hosts.stream().flatMap(host -> host.areas().stream()).distinct().toList();
    }
}
