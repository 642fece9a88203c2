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

    static HostResult of(Ward ward, Status status, String message) {
        return result(ward, status, message, List.of(), List.of());
    }

    static HostResult warning(Ward ward, String warning) {
        return result(ward, Status.OK, "", List.of(warning), List.of());
    }

    static HostResult admitted(Ward ward, Sighting seen, String turn) {
        List<String> warnings = seen.isBusy(ward)
                ? List.of(ward.policy().prefix() + "_on_busy is force, so this does not stop the change:\n"
                        + seen.describe(ward))
                : List.of();
        return result(ward, Status.OK, turn, warnings, List.of(HOLDING));
    }

    static HostResult staying(Ward ward) {
        return warning(
                ward,
                "the host is not known to work, so no job starts on it until an apply or a rollback succeeds there.");
    }

    static HostResult stillOwing(Ward ward, Set<String> owed) {
        return of(
                ward,
                Status.DEFERRED,
                "a change has failed here before, and no job starts on the host while it owes: "
                        + String.join(", ", owed) + ".");
    }

    static HostResult acquitted(Ward ward) {
        return warning(
                ward,
                "more hosts have failed after their change than "
                        + ward.policy().prefix()
                        + "_hold_nodes, so the cause is likely a common one. They take jobs again; mend it, or roll back.");
    }

    static HostResult released(Ward ward) {
        return of(ward, Status.OK, "no longer held");
    }

    /** {@code held} says that it waits with new jobs kept off. */
    static HostResult busy(Ward ward, Sighting seen, boolean held) {
        String prefix = ward.policy().prefix();
        String remedy = held
                ? "No new job starts on it, and a later run goes on once it is free."
                : ward.holds()
                        ? "Its turn comes in a later run, since " + prefix + "_hold_nodes is "
                                + ward.policy().holdNodes() + "."
                        : "Try again later, or set " + prefix
                                + "_on_busy to hold (keep new jobs off, and wait) or force.";
        return of(
                ward,
                Status.DEFERRED,
                "the host is busy, and is left as it is.\n" + seen.describe(ward) + "\n" + remedy);
    }

    /** For hosts that can only change all together. */
    static HostResult busyAmong(Ward ward, Sighting seen, int hosts, boolean held) {
        String prefix = ward.policy().prefix();
        String remedy = held
                ? "No new job starts on it, and a later run goes on once all are free."
                : "Try again later, or keep new jobs off them all with: -e " + prefix + "_on_busy=hold -e " + prefix
                        + "_hold_nodes=" + hosts;
        return of(
                ward,
                Status.DEFERRED,
                "the hosts can only change together, and "
                        + (seen.bars(ward) ? "this one is busy.\n" + seen.describe(ward) : "another is busy.") + "\n"
                        + remedy);
    }

    private static HostResult result(
            Ward ward, Status status, String message, List<String> warnings, List<ChangeReport> changes) {
        return new HostResult(
                ward.host(), ward.host(), Optional.empty(), status, message, List.of(), warnings, changes);
    }
}
