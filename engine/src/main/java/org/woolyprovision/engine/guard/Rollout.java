package org.woolyprovision.engine.guard;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.woolyprovision.engine.module.Guard;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.engine.report.HostResult;
import org.woolyprovision.engine.report.Status;
import org.woolyprovision.engine.transport.UnreachableException;

/**
 * Takes hosts through one change. A host is held first and looked at afterwards, so that no job can start between the
 * look and the change. An earlier look only spares the busy ones that hold.
 */
public final class Rollout {
    private static final String HOLD = "Hold the hosts";
    private static final String LOOK = "Look for jobs in the way";
    private static final int TRIES = 3;

    public enum Pace {
        /** One host first, then batches. */
        BATCHES,
        /** All that are free, in one go. */
        AT_ONCE,
        /** All, or none. */
        TOGETHER
    }

    /** The change. It returns the hosts on which it failed. */
    public interface Work {
        Set<String> on(List<GuardedHost> batch);
    }

    private final Holds holds;
    private final GuardedRun guardedRun;
    private final Pace pace;
    private final Policy policy;
    private final int total;
    private final List<GuardedHost> pending;
    private final Set<String> admitted = new LinkedHashSet<>();
    private final Map<String, Integer> tries = new HashMap<>();
    private int batches;

    /** {@code guardedHosts} is not empty. The first one's policy counts, but for what each does when it is busy. */
    public Rollout(Holds holds, List<GuardedHost> guardedHosts, Pace pace) {
        this.holds = holds;
        this.guardedRun = holds.guardedRun;
        this.pace = pace;
        this.policy = guardedHosts.get(0).policy();
        this.total = guardedHosts.size();
        this.pending = new ArrayList<>(guardedHosts);
        holds.know(guardedHosts);
    }

    /** Whether the guard gives any answer. */
    public boolean canLook() {
        try {
            holds.calls.held(pending);
            return true;
        } catch (TaskFailure e) {
            return false;
        }
    }

    /** For a dry run: says what a real one would find now. Returns the hosts that it would leave without waiting. */
    public Set<String> preview() {
        try {
            Obstacles seen = holds.calls.look(pending);
            List<GuardedHost> free = free(seen);
            guardedRun.report(HOLD, free, guardedHost -> Verdicts.admitted(guardedHost, seen, ""));
            pending.removeAll(free);
            if (!pending.isEmpty()) {
                WaitingRoom room = new WaitingRoom(holds, policy, holds.calls.held(pending));
                defer(seen, room.choose(pending, seen, pace == Pace.TOGETHER));
            }
            return pending.stream()
                    .filter(guardedHost -> !guardedHost.holds())
                    .map(GuardedHost::host)
                    .collect(Collectors.toSet());
        } catch (TaskFailure e) {
            guardedRun.report(
                    LOOK,
                    pending,
                    guardedHost -> Verdicts.warning(guardedHost, "what runs here cannot be told: " + e.getMessage()));
            return Set.of();
        }
    }

    /** Returns the hosts that got their turn. The others are reported, and are as they were. */
    public Set<String> run(Work work) {
        lockOrLeaveOut();
        try {
            if (!pending.isEmpty()) {
                rounds(work);
            }
        } catch (TaskFailure e) {
            guardedRun.report(
                    HOLD,
                    pending,
                    guardedHost -> Verdicts.of(
                            guardedHost,
                            Status.FAILED,
                            "the host cannot be guarded, and is left as it is: " + e.getMessage()));
        }
        return admitted;
    }

    // Otherwise two runs could release each other's hosts.
    private void lockOrLeaveOut() {
        Map<String, HostResult> faults = new ConcurrentHashMap<>();
        holds.calls.workers().each(pending, guardedHost -> {
            try {
                guardedHost.session().lock();
            } catch (TaskFailure | UnreachableException e) {
                faults.put(
                        guardedHost.host(),
                        Verdicts.of(
                                guardedHost,
                                e instanceof TaskFailure ? Status.FAILED : Status.UNREACHABLE,
                                String.valueOf(e.getMessage())));
            }
        });
        guardedRun.report(
                HOLD,
                pending.stream()
                        .filter(guardedHost -> faults.containsKey(guardedHost.host()))
                        .toList(),
                guardedHost -> Objects.requireNonNull(faults.get(guardedHost.host())));
        pending.removeIf(
                guardedHost -> faults.containsKey(guardedHost.host()) || (pace == Pace.TOGETHER && !faults.isEmpty()));
    }

    private void rounds(Work work) {
        WaitingRoom room = new WaitingRoom(holds, policy, holds.held(pending));
        while (!pending.isEmpty()) {
            if (guardedRun.isStopped()) {
                leaveOut("the run has stopped");
                return;
            }
            guardedRun.taskStarted(LOOK, GuardedHost.hosts(pending));
            Obstacles seen = holds.calls.look(pending);
            List<GuardedHost> chosen = room.choose(pending, seen, pace == Pace.TOGETHER);
            boolean waits = room.isWorthWaiting(chosen, seen);
            // A host that is to be kept would stand idle for as long as the others are waited for.
            List<GuardedHost> ready = free(seen).stream()
                    .filter(guardedHost -> !(waits && (guardedHost.keep() || pace != Pace.BATCHES)))
                    .filter(guardedHost -> tries.getOrDefault(guardedHost.host(), 0) < TRIES)
                    .sorted(Comparator.comparing(seen::isBusy).thenComparing(guardedHost -> !room.has(guardedHost)))
                    .limit(pace != Pace.BATCHES ? total : batches == 0 ? 1 : policy.batchOf(total))
                    .toList();
            if (!ready.isEmpty()) {
                Set<String> failed = batch(ready, room, work);
                if (!failed.isEmpty()) {
                    leaveOut("the change failed on " + String.join(", ", new TreeSet<>(failed)));
                    return;
                }
                continue;
            }
            room.seat(chosen, pending, seen);
            if (!waits) {
                holds.release(pending.stream().filter(holds::isWorking).toList(), Guard.Hold.WORK);
                defer(seen, chosen);
                return;
            }
            room.await(chosen, seen);
        }
    }

    private List<GuardedHost> free(Obstacles seen) {
        List<GuardedHost> free =
                pending.stream().filter(guardedHost -> !seen.bars(guardedHost)).toList();
        return pace == Pace.TOGETHER && free.size() < pending.size() ? List.of() : free;
    }

    private Set<String> batch(List<GuardedHost> ready, WaitingRoom room, Work work) {
        ready.forEach(guardedHost -> tries.merge(guardedHost.host(), 1, Integer::sum));
        holds.take(ready);
        Obstacles seen = holds.calls.look(ready);
        boolean spoilt = pace == Pace.TOGETHER && ready.stream().anyMatch(seen::bars);
        Map<Boolean, List<GuardedHost>> late =
                ready.stream().collect(Collectors.partitioningBy(guardedHost -> spoilt || seen.bars(guardedHost)));
        List<GuardedHost> batch = Objects.requireNonNull(late.get(false));
        holds.release(Objects.requireNonNull(late.get(true)), Guard.Hold.WORK);
        if (batch.isEmpty()) {
            return Set.of();
        }
        room.leave(batch);
        String turn = pace != Pace.BATCHES || total == 1
                ? "held"
                : batches == 0 ? "held, and goes first as the canary" : "held, in batch " + batches;
        guardedRun.report(HOLD, batch, guardedHost -> Verdicts.admitted(guardedHost, seen, turn));
        batches++;
        pending.removeAll(Set.copyOf(batch));
        admitted.addAll(GuardedHost.hosts(batch));
        Set<String> failed = work.on(batch);
        holds.settle(batch, guardedHost -> guardedHost.keep() && !failed.contains(guardedHost.host()));
        return failed;
    }

    private void defer(Obstacles seen, List<GuardedHost> held) {
        guardedRun.report(
                LOOK,
                pending,
                guardedHost -> pace == Pace.TOGETHER
                        ? Verdicts.busyAmong(guardedHost, seen, total, held.contains(guardedHost))
                        : Verdicts.busy(guardedHost, seen, held.contains(guardedHost)));
    }

    private void leaveOut(String why) {
        guardedRun.report(
                HOLD,
                pending,
                guardedHost -> Verdicts.of(guardedHost, Status.DEFERRED, "not begun, since " + why + "."));
    }
}
