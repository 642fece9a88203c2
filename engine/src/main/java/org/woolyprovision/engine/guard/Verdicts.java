package org.woolyprovision.engine.guard;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.woolyprovision.engine.report.ChangeReport;
import org.woolyprovision.engine.report.HostResult;
import org.woolyprovision.engine.report.Status;

/** What a guard says of a host. */
final class Verdicts {
    private static final ChangeReport HOLDING = new ChangeReport(
            ChangeReport.Action.CHECK, "keep new jobs off while the host changes", List.of(), "", false);

    private Verdicts() {}

    static HostResult of(GuardedHost guardedHost, Status status, String message) {
        return result(guardedHost, status, message, List.of(), List.of());
    }

    static HostResult warning(GuardedHost guardedHost, String warning) {
        return result(guardedHost, Status.OK, "", List.of(warning), List.of());
    }

    static HostResult admitted(GuardedHost guardedHost, Obstacles seen, String turn) {
        List<String> warnings = seen.isBusy(guardedHost)
                ? List.of(guardedHost.policy().prefix() + "_on_busy is force, so this does not stop the change:\n"
                        + seen.describe(guardedHost))
                : List.of();
        return result(guardedHost, Status.OK, turn, warnings, List.of(HOLDING));
    }

    static HostResult staying(GuardedHost guardedHost) {
        return warning(
                guardedHost,
                "the host is not known to work, so no job starts on it until an apply or a rollback succeeds there.");
    }

    static HostResult stillOwing(GuardedHost guardedHost, Set<String> owed) {
        return of(
                guardedHost,
                Status.DEFERRED,
                "a change has failed here before, and no job starts on the host while it owes: "
                        + String.join(", ", owed) + ".");
    }

    static HostResult acquitted(GuardedHost guardedHost) {
        return warning(
                guardedHost,
                "more hosts have failed after their change than "
                        + guardedHost.policy().prefix()
                        + "_hold_nodes, so the cause is likely a common one. They take jobs again; mend it, or roll back.");
    }

    static HostResult released(GuardedHost guardedHost) {
        return of(guardedHost, Status.OK, "no longer held");
    }

    /** {@code held} says that it waits with new jobs kept off. */
    static HostResult busy(GuardedHost guardedHost, Obstacles seen, boolean held) {
        String prefix = guardedHost.policy().prefix();
        String remedy = held
                ? "No new job starts on it, and a later run goes on once it is free."
                : guardedHost.holds()
                        ? "Its turn comes in a later run, since " + prefix + "_hold_nodes is "
                                + guardedHost.policy().holdNodes() + "."
                        : "Try again later, or set " + prefix
                                + "_on_busy to hold (keep new jobs off, and wait) or force.";
        return of(
                guardedHost,
                Status.DEFERRED,
                "the host is busy, and is left as it is.\n" + seen.describe(guardedHost) + "\n" + remedy);
    }

    /** For hosts that can only change all together. */
    static HostResult busyAmong(GuardedHost guardedHost, Obstacles seen, int hosts, boolean held) {
        String prefix = guardedHost.policy().prefix();
        String remedy = held
                ? "No new job starts on it, and a later run goes on once all are free."
                : "Try again later, or keep new jobs off them all with: -e " + prefix + "_on_busy=hold -e " + prefix
                        + "_hold_nodes=" + hosts;
        return of(
                guardedHost,
                Status.DEFERRED,
                "the hosts can only change together, and "
                        + (seen.bars(guardedHost)
                                ? "this one is busy.\n" + seen.describe(guardedHost)
                                : "another is busy.")
                        + "\n"
                        + remedy);
    }

    private static HostResult result(
            GuardedHost guardedHost, Status status, String message, List<String> warnings, List<ChangeReport> changes) {
        return new HostResult(
                guardedHost.host(),
                guardedHost.host(),
                Optional.empty(),
                status,
                message,
                List.of(),
                warnings,
                changes);
    }
}
