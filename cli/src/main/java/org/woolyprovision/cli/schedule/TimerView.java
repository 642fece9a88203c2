package org.woolyprovision.cli.schedule;

import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.cli.json.Fields;
import org.woolyprovision.cli.terminal.Line;
import org.woolyprovision.cli.terminal.Style;
import org.woolyprovision.engine.shell.ShellWords;

/** A schedule's standing, as text and as JSON. */
public final class TimerView {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("EEE yyyy-MM-dd HH:mm:ss z", Locale.US);

    private TimerView() {}

    public static List<Line> lines(TimerState state) {
        Schedule schedule = state.schedule();
        return List.of(
                Line.of(Style.HEADING, schedule.name())
                        .then(" (" + schedule.scope().word() + " timer " + schedule.timer() + ")"),
                row("When").then(schedule.calendar()),
                row("Next run")
                        .then(
                                state.running()
                                        ? "one is running now"
                                        : state.next().map(TimerView::time).orElse("none")),
                state.last().map(TimerView::last).orElse(row("Last run").then("none yet")),
                row("Folder").then(schedule.folder().toString()),
                row("Runs").then(ShellWords.join(schedule.arguments())),
                row("Reports").then(schedule.reportFolder().toString()),
                row("Log").then(schedule.scope().command("journalctl") + " -u " + schedule.service()),
                row("Run now").then(schedule.scope().command("systemctl") + " start " + schedule.service()));
    }

    public static Map<String, @Nullable Object> json(TimerState state) {
        Schedule schedule = state.schedule();
        return new Fields()
                .with("name", schedule.name())
                .with("scope", schedule.scope().word())
                .with("timer", schedule.timer())
                .with("service", schedule.service())
                .with("on_calendar", schedule.calendar())
                .with("folder", schedule.folder().toString())
                .with("arguments", schedule.arguments())
                .with("report_dir", schedule.reportFolder().toString())
                .with("enabled", state.enabled())
                .with("running", state.running())
                .with("next_run", state.next().map(Instant::toString))
                .with("last_run", state.last().map(last -> last.started().toString()))
                .with("last_outcome", state.last().map(TimerState.LastRun::outcome))
                .toMap();
    }

    private static Line last(TimerState.LastRun last) {
        Line start = row("Last run").then(time(last.started()) + ": ");
        return switch (last.outcome()) {
            case "ok" -> start.then(Style.GOOD, "ok");
            case "drift" -> start.then(Style.CHANGE, "found drift");
            case "incomplete" -> start.then(Style.WARNING, "incomplete; not every host could be checked");
            default ->
                start.then(Style.ERROR, "the check is broken (" + last.outcome().replace('_', ' ') + ")")
                        .then("; see the log");
        };
    }

    private static Line row(String label) {
        return Line.of(String.format(Locale.ROOT, "  %-10s", label));
    }

    private static String time(Instant instant) {
        return TIME.format(instant.atZone(ZoneId.systemDefault()));
    }
}
