package org.woolyprovision.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.cli.files.OwnTemplates;
import org.woolyprovision.cli.json.Fields;
import org.woolyprovision.cli.summary.Check;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.drift.CheckedHost;
import org.woolyprovision.engine.drift.DriftReport;
import org.woolyprovision.engine.drift.Finding;
import org.woolyprovision.engine.drift.Silence;
import org.woolyprovision.engine.text.Resource;
import org.woolyprovision.engine.text.Sha256;

/** A drift check as one HTML page that needs nothing else. Its policy lets only its own style and script run. */
final class Page {
    private Page() {}

    static String of(Check check) {
        String style = Resource.text(Page.class, "page.css");
        String script = Resource.text(Page.class, "page.js");
        Grid grid = new Grid(check);
        Optional<DriftReport> report = check.report();
        Fields values = new Fields()
                .with("name", check.name())
                .with("headline", check.headline())
                .with("tone", tone(check))
                .with("finished", PageText.time(check.finished()))
                .with(
                        "duration",
                        String.format(Locale.ROOT, "%.1f s", check.duration().toMillis() / 1000.0))
                .with("playbook", report.map(DriftReport::playbook).orElse(""))
                .with(
                        "problems",
                        Stream.concat(
                                        check.errors().stream().map(Diagnostic::toString),
                                        report.flatMap(DriftReport::stopped).stream()
                                                .map(why -> "The run stopped early: " + why))
                                .toList())
                .with("states", states(check))
                .with("tones", Grid.TONES)
                .with("areas", grid.areas())
                .with("rows", grid.rows())
                .with("tiles", grid.tiles())
                .with("cards", Cards.of(check.findings(), grid))
                .with(
                        "silences",
                        Stream.concat(
                                        silences(report.map(DriftReport::silences), false),
                                        silences(report.map(DriftReport::expiredSilences), true))
                                .toList());
        return OwnTemplates.render(
                Page.class,
                "page.ftlh",
                Map.of(
                        "page", PageText.spelt(values.toMap()),
                        "style", style,
                        "script", script,
                        "styleDigest", digest(style),
                        "scriptDigest", digest(script)));
    }

    private static String tone(Check check) {
        if (check.report().isEmpty()) {
            return "critical";
        }
        boolean alarm = check.findings().stream().anyMatch(Finding::alarms);
        return alarm ? Grid.tone(check.findings()) : check.complete() ? "clean" : "medium";
    }

    private static List<?> states(Check check) {
        return Stream.of(CheckedHost.State.values())
                .filter(state -> !check.hostsIn(state).isEmpty())
                .map(state -> Map.of(
                        "label",
                        PageText.label(state),
                        "count",
                        check.hostsIn(state).size()))
                .toList();
    }

    private static Stream<Map<String, @Nullable Object>> silences(Optional<List<Silence>> silences, boolean expired) {
        return silences.orElse(List.of()).stream()
                .map(silence -> new Fields()
                        .with("finding", silence.finding().orElse("all"))
                        .with("hosts", silence.hosts().isEmpty() ? "all" : PageText.hosts(silence.hosts()))
                        .with("until", silence.until() + (expired ? " (expired)" : ""))
                        .with("reason", silence.reason())
                        .toMap());
    }

    private static String digest(String text) {
        return "sha256-" + Base64.getEncoder().encodeToString(Sha256.of(text.getBytes(UTF_8)));
    }
}
