package org.woolyprovision.engine.report;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.woolyprovision.engine.secret.Secrets;

/**
 * A whole run.
 *
 * @param id the run's name in the hosts' journals
 * @param hosts every host that a play chose or a task was delegated to, in inventory order
 * @param warnings those that belong to no task
 * @param stopped why the run ended before its last play, if it did
 */
public record RunReport(
        String id,
        boolean dryRun,
        Instant started,
        Duration duration,
        List<String> hosts,
        List<TaskReport> tasks,
        List<String> warnings,
        Optional<String> stopped) {

    public RunReport {
        warnings = Secrets.mask(warnings);
        stopped = stopped.map(Secrets::mask);
    }

    public Stream<HostResult> results() {
        return tasks.stream().flatMap(task -> task.results().stream());
    }

    public boolean has(Status status) {
        return results().anyMatch(result -> result.status() == status);
    }

    /** Whether anything on any host was really changed. */
    public boolean changedAHost() {
        return !dryRun
                && results()
                        .flatMap(result -> result.changes().stream())
                        .anyMatch(change -> change.action() != ChangeReport.Action.CHECK);
    }
}
