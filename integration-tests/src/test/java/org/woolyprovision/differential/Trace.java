package org.woolyprovision.differential;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.woolyprovision.lab.Result;

/**
 * What one run did.
 *
 * @param steps each as "task: host status", in the order of the tasks
 * @param registered by host, for those that reached the end
 * @param output for a reader who wonders why two traces differ
 */
record Trace(boolean passed, List<String> steps, Map<String, JsonNode> registered, String output) {
    private static final ObjectMapper JSON = new ObjectMapper();

    /** Of a loop's items, the first of these that any has counts for the task. */
    private static final List<String> RANKING =
            List.of("unreachable", "failed", "changed", "deferred", "decided_at_apply", "ok", "skipped");

    /** The last line is that of the callback plugin {@code trace.py}. */
    static Trace ofAnsible(Result result) {
        Trace trace = new Trace(result.exitCode() == 0, new ArrayList<>(), new TreeMap<>(), result.output());
        result.stdout()
                .lines()
                .filter(line -> line.startsWith("{\"task\""))
                .map(Trace::parse)
                .forEach(task -> {
                    Map<String, String> statuses = new TreeMap<>();
                    task.required("hosts").properties().forEach(host -> {
                        statuses.put(
                                host.getKey(),
                                host.getValue().required("status").asText());
                        trace.note(host.getKey(), host.getValue().path("msg").asText());
                    });
                    trace.add(
                            task.required("task").asText(),
                            task.required("action").asText(),
                            statuses);
                });
        return trace;
    }

    static Trace ofOurs(Result result) {
        JsonNode report = parse(result.stdout());
        StringBuilder output = new StringBuilder(result.stderr() + report.path("errors") + "\n");
        Trace trace = new Trace(result.exitCode() == 0, new ArrayList<>(), new TreeMap<>(), "");
        for (JsonNode task : report.at("/run/tasks")) {
            Map<String, String> statuses = new TreeMap<>();
            for (JsonNode each : task.required("results")) {
                String status = each.required("status")
                        .asText()
                        .replaceFirst("ignored|rescued", "failed")
                        .replace("not_checked", "skipped");
                for (JsonNode host : each.required("hosts")) {
                    statuses.merge(
                            host.asText(),
                            status,
                            (first, second) -> List.of(first, second).stream()
                                    .min(Comparator.comparing(RANKING::indexOf))
                                    .orElseThrow());
                    trace.note(host.asText(), each.required("message").asText());
                }
                if (status.equals("failed")) {
                    output.append(
                            task.required("name") + ": " + each.required("message") + each.required("errors") + "\n");
                }
            }
            trace.add(task.required("name").asText(), task.required("module").asText(), statuses);
        }
        return new Trace(trace.passed, trace.steps, trace.registered, output.toString());
    }

    private void note(String host, String message) {
        if (message.startsWith("json {")) {
            registered.put(host, parse(message.substring("json ".length())));
        }
    }

    // Includes and meta steps do no work of their own, and the two programs show them differently.
    private void add(String task, String action, Map<String, String> statuses) {
        if (!action.matches("(.*\\.)?(meta|include_tasks|include_role)")) {
            String name = task.replace("ansible.builtin.", "").replaceFirst("(?i)^gather(ing)? facts$", "facts");
            statuses.forEach((host, status) -> steps.add(name + ": " + host + " " + status));
        }
    }

    private static JsonNode parse(String text) {
        try {
            return JSON.readTree(text);
        } catch (JsonProcessingException e) {
            throw new AssertionError("not JSON: " + text, e);
        }
    }
}
