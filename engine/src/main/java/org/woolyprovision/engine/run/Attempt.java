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

    /** Empty if a dry run cannot tell. */
    Optional<Boolean> changed() {
        return values.get("changed") instanceof Boolean changed
                ? Optional.of(changed)
                : rest.isPresent() ? Optional.empty() : Optional.of(false);
    }

    Attempt with(Map<String, @Nullable Object> more) {
        Map<String, @Nullable Object> all = new LinkedHashMap<>(values);
        all.putAll(more);
        return new Attempt(result, all, rest);
    }

    Attempt as(Status status) {
        return new Attempt(result.withStatus(status), values, rest);
    }

    /** The value that a loop registers. */
    static Map<String, @Nullable Object> ofLoop(List<Attempt> items) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        values.put("results", items.stream().map(Attempt::registered).toList());
        for (String flag : List.of("changed", "failed")) {
            if (items.stream()
                    .anyMatch(item -> Boolean.TRUE.equals(item.values().get(flag)))) {
                values.put(flag, true);
            } else if (items.stream()
                    .allMatch(item -> item.rest().isEmpty() || item.values().containsKey(flag))) {
                values.put(flag, false);
            }
        }
        if (items.stream().noneMatch(item -> item.result().status() == Status.DECIDED_AT_APPLY)) {
            values.put("skipped", items.stream().allMatch(item -> item.result().status() == Status.SKIPPED));
        }
        Optional<Undecided> rest =
                items.stream().flatMap(item -> item.rest().stream()).findFirst();
        if (rest.isEmpty()) {
            values.put(
                    "msg",
                    Boolean.TRUE.equals(values.get("failed")) ? "One or more items failed" : "All items completed");
        }
        return rest.map(undecided -> undecided.beyond(values)).orElse(values);
    }
}
