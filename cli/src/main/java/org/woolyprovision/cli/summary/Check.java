package org.woolyprovision.cli.summary;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.drift.CheckedHost;
import org.woolyprovision.engine.drift.DriftReport;
import org.woolyprovision.engine.drift.Finding;

/**
 * One run of {@code drift}, as its reports see it.
 *
 * @param name the site's
 * @param report empty where {@code errors} kept the hosts from being checked
 */
public record Check(
        String name,
        Ending ending,
        Instant started,
        Duration duration,
        Optional<DriftReport> report,
        List<Diagnostic> errors) {

    public static Check of(String name, Ending ending, DriftReport report) {
        return new Check(name, ending, report.started(), report.duration(), Optional.of(report), List.of());
    }

    public static Check failed(String name, Ending ending, Instant started, List<Diagnostic> errors) {
        return new Check(name, ending, started, Duration.between(started, Instant.now()), Optional.empty(), errors);
    }

    public Instant finished() {
        return started.plus(duration);
    }

    public boolean complete() {
        return report.map(DriftReport::complete).orElse(false);
    }

    public List<CheckedHost> hosts() {
        return report.map(DriftReport::hosts).orElse(List.of());
    }

    public List<String> hostsIn(CheckedHost.State state) {
        return hosts().stream()
                .filter(host -> host.state() == state)
                .map(CheckedHost::name)
                .toList();
    }

    public List<Finding> findings() {
        return report.map(DriftReport::findings).orElse(List.of());
    }

    /** One sentence, with no text from a host. It follows the findings and not the exit code, which flags can bend. */
    public String headline() {
        if (report.isEmpty()) {
            return "The check could not run";
        }
        long drifted = findings().stream()
                .filter(finding -> finding.alarms() && finding.cause().isDrift())
                .map(Finding::host)
                .distinct()
                .count();
        String total = hosts().size() + (hosts().size() == 1 ? " host" : " hosts");
        if (drifted > 0) {
            return "Drift on " + drifted + " of " + total + (complete() ? "" : ", and the check is incomplete");
        }
        if (!complete()) {
            return "The check is incomplete; no drift in what could be checked";
        }
        boolean silenced = findings().stream().anyMatch(Finding::isSilenced);
        long unchecked = hosts().stream()
                .filter(host -> host.state() != CheckedHost.State.CLEAN)
                .count();
        return "No drift on " + (unchecked == 0 ? "" : (hosts().size() - unchecked) + " of ") + total
                + (silenced ? ", apart from silenced findings" : "");
    }
}
