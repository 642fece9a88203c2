package org.woolyprovision.engine.guard;

import java.util.List;
import java.util.function.Function;
import org.woolyprovision.engine.journal.Origin;
import org.woolyprovision.engine.report.HostResult;
import org.woolyprovision.engine.report.TaskReport;

/** The run in which hosts are guarded. */
public interface Stage {
    void taskStarted(String name, List<String> hosts);

    void taskFinished(TaskReport task);

    void waiting(String progress);

    /** Whether nothing more is to be begun. */
    boolean isStopped();

    /** Reports a step of the guard's own, unless it concerns no host. */
    default void report(String name, List<Ward> wards, Function<Ward, HostResult> result) {
        if (!wards.isEmpty()) {
            Origin origin = wards.get(0).origin();
            taskFinished(new TaskReport(
                    origin.play(),
                    name,
                    "guard",
                    origin.source(),
                    false,
                    wards.stream().map(result).toList()));
        }
    }
}
