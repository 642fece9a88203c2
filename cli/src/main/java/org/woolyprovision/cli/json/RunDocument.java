package org.woolyprovision.cli.json;

import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.cli.summary.Totals;
import org.woolyprovision.engine.report.ChangeReport;
import org.woolyprovision.engine.report.HostResult;
import org.woolyprovision.engine.report.RunReport;
import org.woolyprovision.engine.report.Status;
import org.woolyprovision.engine.report.TaskReport;

/** A run as JSON. Hosts with the same result share one entry, which keeps the document small on a large cluster. */
public final class RunDocument {
    private RunDocument() {}

    public static Map<String, @Nullable Object> of(RunReport report, boolean diffs) {
        Map<String, Object> hosts = new LinkedHashMap<>();
        Totals.byHost(report).forEach((host, counts) -> hosts.put(host, counts(counts)));
        return new Fields()
                .with("id", report.id())
                .with("dry_run", report.dryRun())
                .with(
                        "started",
                        report.started().truncatedTo(ChronoUnit.SECONDS).toString())
                .with("duration_seconds", report.duration().toMillis() / 1000.0)
                .with("stopped", report.stopped())
                .with("hosts", hosts)
                .with(
                        "tasks",
                        report.tasks().stream().map(task -> task(task, diffs)).toList())
                .toMap();
    }

    private static Map<String, @Nullable Object> counts(Map<Status, Integer> counts) {
        Fields fields = new Fields();
        Stream.of(Status.values()).forEach(status -> fields.with(Fields.word(status), counts.getOrDefault(status, 0)));
        return fields.toMap();
    }

    static Map<String, @Nullable Object> task(TaskReport task, boolean diffs) {
        return new Fields()
                .with("play", task.play())
                .with("name", task.name())
                .with("module", task.module())
                .with("handler", task.handler())
                .with("source", Document.source(task.source()))
                .with("results", results(task, diffs || task.showsDiffs()))
                .toMap();
    }

    /** A result's fields, and how many equal ones its host had before it, as a loop can give. */
    private record Occurrence(Map<String, @Nullable Object> fields, int number) {}

    private static List<?> results(TaskReport task, boolean diffs) {
        Map<HostResult, Integer> seen = new HashMap<>();
        Map<Occurrence, List<String>> alike = new LinkedHashMap<>();
        for (HostResult result : task.results()) {
            Occurrence occurrence = new Occurrence(result(result, diffs), seen.merge(result, 1, Integer::sum));
            alike.computeIfAbsent(occurrence, key -> new ArrayList<>()).add(result.host());
        }
        return alike.entrySet().stream()
                .map(entry -> {
                    Map<String, @Nullable Object> fields =
                            new Fields().with("hosts", entry.getValue()).toMap();
                    fields.putAll(entry.getKey().fields());
                    return fields;
                })
                .toList();
    }

    private static Map<String, @Nullable Object> result(HostResult result, boolean diffs) {
        return new Fields()
                .with("delegated_to", Optional.of(result.target()).filter(target -> !target.equals(result.host())))
                .with("item", result.item())
                .with("status", Fields.word(result.status()))
                .with("message", result.message())
                .with("errors", Document.errors(result.diagnostics()))
                .with("warnings", result.warnings())
                .with(
                        "changes",
                        result.changes().stream()
                                .map(change -> change(change, diffs))
                                .toList())
                .toMap();
    }

    private static Map<String, @Nullable Object> change(ChangeReport change, boolean diffs) {
        return new Fields()
                .with("action", Fields.word(change.action()))
                .with("subject", change.subject())
                .with("details", change.details())
                .with("diff", Optional.of(change.diff()).filter(diff -> diffs && !diff.isEmpty()))
                .with("provisional", change.provisional())
                .toMap();
    }
}
