package org.woolyprovision.engine.run;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.report.HostResult;
import org.woolyprovision.engine.report.Status;
import org.woolyprovision.engine.variables.Undecided;

/**
 * What came of one call of a module: a task on a host, or one item of its loop.
 *
 * @param values what {@code register} keeps, as far as it is known
 * @param rest present if a dry run cannot tell the other values
 */
record Attempt(HostResult result, Map<String, @Nullable Object> values, Optional<Undecided> rest) {

    Map<String, @Nullable Object> registered() {
        return rest.map(undecided -> undecided.beyond(values)).orElse(values);
    }

    boolean says(String flag) {
        return Boolean.TRUE.equals(values.get(flag));
    }

    Attempt with(Map<String, ? extends @Nullable Object> more) {
        Map<String, @Nullable Object> all = new LinkedHashMap<>(values);
        all.putAll(more);
        return new Attempt(result, all, rest);
    }

    /** The value that a loop registers. */
    static Map<String, @Nullable Object> ofLoop(List<Attempt> items) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        values.put("results", items.stream().map(Attempt::registered).toList());
        for (String flag : List.of("changed", "failed")) {
            if (items.stream().anyMatch(item -> item.says(flag))) {
                values.put(flag, true);
            } else if (items.stream()
                    .allMatch(item -> item.rest().isEmpty() || item.values().containsKey(flag))) {
                values.put(flag, false);
            }
        }
        if (items.stream().noneMatch(item -> item.result().status() == Status.DECIDED_AT_APPLY)) {
            values.put("skipped", items.stream().allMatch(item -> item.result().status() == Status.SKIPPED));
        }
        if (items.stream().anyMatch(item -> item.says("unreachable"))) {
            values.put("unreachable", true);
        }
        Optional<Undecided> rest =
                items.stream().flatMap(item -> item.rest().stream()).findFirst();
        if (rest.isEmpty()) {
            // Ansible has this key only in a loop that failed.
            values.remove("failed", false);
            values.put("msg", summary(values));
        }
        return rest.map(undecided -> undecided.beyond(values)).orElse(values);
    }

    private static String summary(Map<String, @Nullable Object> values) {
        if (Boolean.TRUE.equals(values.get("failed"))) {
            return "One or more items failed";
        }
        return Boolean.TRUE.equals(values.get("skipped")) ? "All items skipped" : "All items completed";
    }
}
