package org.woolyprovision.wooly.prolog;

import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.slurm.guard.Reservation;
import org.woolyprovision.slurm.host.SlurmHost;
import org.woolyprovision.slurm.hostlist.Hostlist;

/** The reservation that keeps jobs off the nodes that lack the prolog. */
final class Hold {
    static final String NAMES = Reservation.BEHIND.prefix() + "-*";

    // To Slurm 22.05 and 24.11, Duration=infinite is one year. Fifty still fit a signed 32-bit count of seconds.
    private static final Duration FOR_GOOD = Duration.ofDays(50 * 365);

    private Hold() {}

    static Set<String> nodes(HostView host, SlurmHost slurm) {
        return host.readRecent(Reservation.all(slurm)).getOrDefault(Reservation.BEHIND, Set.of());
    }

    /** It has no undo: whether a rollback may release a node depends on what {@code slurm.conf} says by then. */
    static List<Change> taking(SlurmHost slurm, Collection<String> nodes) {
        return nodes.isEmpty()
                ? List.of()
                : List.of(new Change.RunCommand(
                        "hold " + Hostlist.compress(nodes) + " in a reservation, for lack of the task prolog",
                        Reservation.BEHIND.adding(slurm, nodes, FOR_GOOD),
                        Change.Effect.DECLARED));
    }

    static List<Change> releasing(SlurmHost slurm, Collection<String> nodes) {
        return nodes.isEmpty()
                ? List.of()
                : List.of(new Change.RunCommand(
                                "release " + Hostlist.compress(nodes) + " from the reservation",
                                Reservation.BEHIND.removing(slurm, nodes),
                                Change.Effect.DECLARED)
                        .undoneBy(Reservation.BEHIND.adding(slurm, nodes, FOR_GOOD)));
    }
}
