package org.woolyprovision.cli.summary;

import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.woolyprovision.engine.report.HostResult;
import org.woolyprovision.engine.report.RunReport;
import org.woolyprovision.engine.report.Status;
import org.woolyprovision.engine.report.TaskReport;

/** How many tasks ended in each way on each host. */
public final class Totals {
    /** A task with a loop counts once, as the first of these that any of its items has. */
    public static final List<Status> GRAVEST_FIRST = List.of(
            Status.FAILED,
            Status.UNREACHABLE,
            Status.DEFERRED,
            Status.RESCUED,
            Status.IGNORED,
            Status.CHANGED,
            Status.DECIDED_AT_APPLY,
            Status.NOT_CHECKED,
            Status.OK,
            Status.SKIPPED);

    private Totals() {}

    /** In inventory order. A delegated change counts for the host that it changes; all else for the play's host. */
    public static Map<String, Map<Status, Integer>> byHost(RunReport report) {
        Map<String, Map<Status, Integer>> totals = new LinkedHashMap<>();
        report.hosts().forEach(host -> totals.put(host, new EnumMap<>(Status.class)));
        for (TaskReport task : report.tasks()) {
            Map<String, Status> gravest = new LinkedHashMap<>();
            task.results().forEach(result -> gravest.merge(concerned(result), result.status(), Totals::graver));
            gravest.forEach((host, status) -> totals.computeIfAbsent(host, name -> new EnumMap<>(Status.class))
                    .merge(status, 1, Integer::sum));
        }
        return totals;
    }

    /** The hosts that have a result with this status. */
    public static Set<String> hostsWith(Status status, RunReport report) {
        return report.results()
                .filter(result -> result.status() == status)
                .map(Totals::concerned)
                .collect(Collectors.toSet());
    }

    private static String concerned(HostResult result) {
        return result.status() == Status.CHANGED ? result.target() : result.host();
    }

    private static Status graver(Status one, Status other) {
        return GRAVEST_FIRST.indexOf(one) <= GRAVEST_FIRST.indexOf(other) ? one : other;
    }
}
