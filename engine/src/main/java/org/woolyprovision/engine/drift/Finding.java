package org.woolyprovision.engine.drift;

import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.woolyprovision.engine.secret.Secrets;

/**
 * One thing that differs on one host, or that could not be checked there. It holds no secret, but any of its texts may
 * come from a host.
 *
 * @param id the same on every host and in every run that has this finding; no host has two findings with one id
 * @param task its name, without the role
 * @param subject a path, a command's description, or the task's name where it has neither
 * @param details such as {@code mode 0644 -> 0755}
 * @param diff unified hunks from what the host has to what the playbook wants, or empty
 * @param changedAt when the path changed on the host, by that host's clock
 * @param writtenAt when a run last wrote the path
 * @param silencedUntil the last day on which it is silenced
 */
public record Finding(
        String id,
        String host,
        String play,
        Optional<String> role,
        String task,
        String subject,
        Cause cause,
        Severity severity,
        String message,
        List<String> details,
        String diff,
        Optional<Instant> changedAt,
        Optional<Instant> writtenAt,
        Optional<LocalDate> silencedUntil) {

    public Finding {
        subject = Secrets.mask(subject);
        message = Secrets.mask(message);
        details = Secrets.mask(details);
    }

    /** The role, or the play for a task outside any role: one of the host's {@link CheckedHost#areas}. */
    public String area() {
        return role.orElse(play);
    }

    public boolean isSilenced() {
        return silencedUntil.isPresent();
    }

    /** Whether somebody should look: it is not silenced, and more than information. */
    public boolean alarms() {
        return !isSilenced() && severity != Severity.INFO;
    }

    Finding silenced(LocalDate until) {
        return new Finding(
                id,
                host,
                play,
                role,
                task,
                subject,
                cause,
                severity,
                message,
                details,
                diff,
                changedAt,
                writtenAt,
                Optional.of(until));
    }
}
