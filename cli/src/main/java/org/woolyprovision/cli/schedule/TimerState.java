package org.woolyprovision.cli.schedule;

import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.woolyprovision.cli.json.Fields;
import org.woolyprovision.cli.report.ReportFolder;
import org.woolyprovision.cli.summary.Ending;

/**
 * How an installed schedule is doing.
 *
 * @param last the last check that ended, unless one is running
 */
public record TimerState(
        Schedule schedule, boolean enabled, boolean running, Optional<Instant> next, Optional<LastRun> last) {

    /** @param outcome the check's own word for it, or systemd's where the check did not get to say */
    public record LastRun(Instant started, String outcome) {}

    static TimerState of(Schedule schedule, Map<String, String> timer, Map<String, String> service) {
        boolean running = "activating".equals(service.get("ActiveState"));
        Optional<LastRun> remembered = Systemd.time(service.getOrDefault("ExecMainStartTimestamp", ""))
                .filter(started -> !running)
                .map(started -> new LastRun(started, outcome(service)));
        // systemd forgets a service's result at a reboot.
        Optional<LastRun> last = remembered.or(() -> ReportFolder.latest(schedule.reportFolder(), schedule.name())
                .map(kept -> new LastRun(kept.started(), kept.outcome())));
        return new TimerState(
                schedule,
                isArmed(timer),
                running,
                Systemd.time(timer.getOrDefault("NextElapseUSecRealtime", "")),
                last);
    }

    static boolean isArmed(Map<String, String> timer) {
        return "active".equals(timer.get("ActiveState")) && "enabled".equals(timer.get("UnitFileState"));
    }

    private static String outcome(Map<String, String> service) {
        String result = service.getOrDefault("Result", "");
        if (result.equals("timeout")) {
            return "timed_out";
        }
        // This is CLD_EXITED; anything else is a signal.
        boolean exited = "1".equals(service.get("ExecMainCode"));
        int status = Integer.parseInt(service.getOrDefault("ExecMainStatus", "0"));
        if (!exited || (status > 128 && status <= 192)) {
            return Fields.word(Ending.INTERRUPTED);
        }
        return Stream.of(Ending.values())
                .filter(ending -> ending.exitCode() == status)
                .findFirst()
                .map(Fields::word)
                .orElse("not_started");
    }
}
