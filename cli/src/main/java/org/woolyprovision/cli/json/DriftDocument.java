package org.woolyprovision.cli.json;

import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.cli.summary.AlikeFindings;
import org.woolyprovision.cli.summary.Check;
import org.woolyprovision.engine.drift.CheckedHost;
import org.woolyprovision.engine.drift.DriftReport;
import org.woolyprovision.engine.drift.Finding;
import org.woolyprovision.engine.drift.Silence;

/** A drift check as JSON, as docs/drift-report.schema.json describes it. */
public final class DriftDocument {
    /** Rises when a field goes or changes its meaning, and not when one is added. */
    public static final int FORMAT_VERSION = 1;

    private DriftDocument() {}

    public static Map<String, @Nullable Object> of(Check check) {
        Optional<DriftReport> report = check.report();
        return new Fields()
                .with("format_version", FORMAT_VERSION)
                .with("name", check.name())
                .with("outcome", Fields.word(check.ending()))
                .with("complete", check.complete())
                .with("started", time(check.started()))
                .with("finished", time(check.finished()))
                .with("duration_seconds", check.duration().toMillis() / 1000.0)
                .with("run_id", report.map(DriftReport::runId))
                .with("playbook", report.map(DriftReport::playbook))
                .with("stopped", report.flatMap(DriftReport::stopped))
                .with("errors", Document.errors(check.errors()))
                .with("hosts", check.hosts().stream().map(DriftDocument::host).toList())
                .with(
                        "findings",
                        AlikeFindings.exactly(check.findings()).stream()
                                .map(DriftDocument::finding)
                                .toList())
                .with("silences", silences(report.map(DriftReport::silences)))
                .with("expired_silences", silences(report.map(DriftReport::expiredSilences)))
                .toMap();
    }

    public static String time(Instant instant) {
        return instant.truncatedTo(ChronoUnit.SECONDS).toString();
    }

    private static Map<String, @Nullable Object> host(CheckedHost host) {
        return new Fields()
                .with("name", host.name())
                .with("state", Fields.word(host.state()))
                .with("note", Fields.unlessEmpty(host.note()))
                .with("areas", host.areas())
                .toMap();
    }

    private static Map<String, @Nullable Object> finding(AlikeFindings alike) {
        Finding finding = alike.first();
        return new Fields()
                .with("id", finding.id())
                .with("severity", finding.severity().word())
                .with("cause", finding.cause().word())
                .with("play", finding.play())
                .with("role", finding.role())
                .with("task", finding.task())
                .with("subject", finding.subject())
                .with("message", finding.message())
                .with("details", finding.details())
                .with("diff", Fields.unlessEmpty(finding.diff()))
                .with("silenced_until", finding.silencedUntil().map(LocalDate::toString))
                .with("hosts", alike.all().stream().map(DriftDocument::sighting).toList())
                .toMap();
    }

    private static Map<String, @Nullable Object> sighting(Finding finding) {
        return new Fields()
                .with("name", finding.host())
                .with("changed_at", finding.changedAt().map(DriftDocument::time))
                .with("written_at", finding.writtenAt().map(DriftDocument::time))
                .toMap();
    }

    private static List<?> silences(Optional<List<Silence>> silences) {
        return silences.orElse(List.of()).stream()
                .map(silence -> new Fields()
                        .with("finding", silence.finding())
                        .with("hosts", silence.hosts())
                        .with("until", silence.until().toString())
                        .with("reason", Fields.unlessEmpty(silence.reason()))
                        .toMap())
                .toList();
    }
}
