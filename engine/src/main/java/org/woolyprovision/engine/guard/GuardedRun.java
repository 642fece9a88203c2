package org.woolyprovision.engine.guard;

import java.util.List;
import java.util.function.Function;
import org.woolyprovision.engine.journal.Origin;
import org.woolyprovision.engine.report.HostResult;
import org.woolyprovision.engine.report.TaskReport;

/** The run in which hosts are guarded. */
public interface GuardedRun {
    void taskStarted(String name, List<String> hosts);

    void taskFinished(TaskReport task);

    void waiting(String progress);

    /** Whether nothing more is to be begun. */
    boolean isStopped();

    /** Reports a step of the guard's own, unless it concerns no host. */
    default void report(String name, List<GuardedHost> guardedHosts, Function<GuardedHost, HostResult> result) {
        if (!guardedHosts.isEmpty()) {
            Origin origin = guardedHosts.get(0).origin();
            taskFinished(new TaskReport(
                    origin.play(),
                    name,
                    "guard",
                    origin.source(),
                    false,
                    guardedHosts.stream().map(result).toList()));
        }
    }
}
