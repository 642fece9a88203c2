package org.woolyprovision.cli.report;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.woolyprovision.cli.json.Fields;
import org.woolyprovision.cli.summary.Check;
import org.woolyprovision.cli.terminal.SafeText;
import org.woolyprovision.engine.drift.CheckedHost;
import org.woolyprovision.engine.drift.Finding;
import org.woolyprovision.engine.drift.Severity;

/** A drift check in Prometheus's text format. It holds names and counts, and no file's content. */
final class Metrics {
    private static final String PREFIX = "wooly_provision_drift_";
    private static final String LAST_COMPLETE = "last_complete_run_timestamp_seconds";

    private final StringBuilder text = new StringBuilder();
    private final String site;

    private Metrics(Check check) {
        this.site = label("name", check.name());
    }

    /** {@code earlier} is the file that this one replaces, which knows the time of the last complete run. */
    static String of(Check check, String earlier) {
        Metrics metrics = new Metrics(check);
        long now = check.finished().getEpochSecond();
        metrics.gauge("last_run_timestamp_seconds", "When the last check ended, however it went.", now);
        metrics.gauge(
                LAST_COMPLETE,
                "When the last complete check ended, or 0 if there was none.",
                check.complete() ? now : metrics.lastComplete(earlier));
        metrics.gauge("complete", "Whether the last check reached and finished every host.", check.complete() ? 1 : 0);
        metrics.gauge(
                "exit_code",
                "The last check's result: 0 ok, 1 failed, 2 drift, 3 incomplete, 4 bad input.",
                check.ending().exitCode());
        metrics.gauge(
                "duration_seconds",
                "How long the last check took.",
                check.duration().toMillis() / 1000.0);
        // A check that could not run has no counts. Zeros would say that all is well.
        if (check.report().isPresent()) {
            metrics.counts(check);
        }
        return metrics.text.toString();
    }

    private void counts(Check check) {
        Map<String, Integer> hosts = new LinkedHashMap<>();
        for (CheckedHost.State state : CheckedHost.State.values()) {
            hosts.put(label("state", Fields.word(state)), check.hostsIn(state).size());
        }
        gauges("hosts", "Hosts by their state in the last check.", hosts);

        List<Finding> open = check.findings().stream()
                .filter(finding -> !finding.isSilenced())
                .toList();
        Map<String, Integer> bySeverity = new LinkedHashMap<>();
        for (Severity severity : Severity.values()) {
            bySeverity.put(label("severity", severity.word()), 0);
        }
        Map<String, Integer> byHost = new LinkedHashMap<>();
        for (Finding finding : open) {
            String severity = label("severity", finding.severity().word());
            bySeverity.merge(severity, 1, Integer::sum);
            String labels = String.join(
                    ",",
                    label("host", finding.host()),
                    label("area", finding.area()),
                    label("cause", finding.cause().word()),
                    severity);
            byHost.merge(labels, 1, Integer::sum);
        }
        gauges("findings", "Findings that are not silenced, counted once for each host.", bySeverity);
        gauge(
                "silenced_findings",
                "Silenced findings, counted once for each host.",
                check.findings().size() - open.size());
        gauges("host_findings", "Findings that are not silenced, on each host that has any.", byHost);
    }

    private long lastComplete(String earlier) {
        Matcher line = Pattern.compile(
                        "(?m)^" + Pattern.quote(PREFIX + LAST_COMPLETE + "{" + site + "} ") + "(\\d{1,18})$")
                .matcher(earlier);
        return line.find() ? Long.parseLong(line.group(1)) : 0;
    }

    private void gauge(String name, String help, Number value) {
        gauges(name, help, Map.of("", value));
    }

    private void gauges(String name, String help, Map<String, ? extends Number> byLabels) {
        text.append("# HELP " + PREFIX + name + " " + help + "\n# TYPE " + PREFIX + name + " gauge\n");
        byLabels.forEach((labels, value) ->
                text.append(PREFIX + name + "{" + site + (labels.isEmpty() ? "" : ",") + labels + "} " + value + "\n"));
    }

    private static String label(String name, String value) {
        return name + "=\"" + SafeText.escape(value).replace("\\", "\\\\").replace("\"", "\\\"") + "\"";
    }
}
