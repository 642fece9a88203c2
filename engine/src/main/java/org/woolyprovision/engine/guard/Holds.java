package org.woolyprovision.engine.guard;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.engine.host.Workers;
import org.woolyprovision.engine.module.Guard;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.engine.report.Status;
import org.woolyprovision.engine.transport.UnreachableException;

/** The hosts that one run holds, from their guard to their release. Used by the coordinating thread only. */
public final class Holds {
    /** Should the run die, its hosts are in service again after this. */
    private static final Duration FOR_WORK = Duration.ofHours(1);

    /** For the admin to come back. */
    static final Duration GRACE = Duration.ofDays(1);

    /** For jobs of which nobody knows when they end. */
    static final Duration WITHOUT_AN_END = Duration.ofDays(7);

    private static final String KEEP = "Keep the hosts held";
    private static final String RELEASE = "Release the hosts";

    final GuardCalls calls;
    final GuardedRun guardedRun;
    private final Map<String, GuardedHost> known = new LinkedHashMap<>();
    private final Map<String, GuardedHost> working = new LinkedHashMap<>();
    private final Map<String, GuardedHost> leftOver = new LinkedHashMap<>();
    private final Quarantine quarantine = new Quarantine();
    private final Set<String> wantingRoom = new HashSet<>();
    private Optional<Instant> deadline = Optional.empty();
    private Instant renewal = Instant.MAX;

    public Holds(Workers workers, GuardedRun guardedRun) {
        this.calls = new GuardCalls(workers);
        this.guardedRun = guardedRun;
    }

    /** Something has gone wrong on the host, so if it is held it stays so. {@code later} means after its block. */
    public void doubt(String host, boolean later) {
        if (working.containsKey(host) || leftOver.containsKey(host) || quarantine.isEarlier(host)) {
            quarantine.doubt(host, later);
        }
    }

    /** A test job has found no room on the host. Under {@code hold} it is given some, or a full queue would never let it run. */
    public void noteWantOfRoom(String host) {
        wantingRoom.add(host);
    }

    /** The host has come through, or is as it was before. */
    public void trust(String host) {
        if (!leftOver.containsKey(host)) {
            quarantine.trust(host);
        }
    }

    /** These hosts need no guard now. Any that an earlier run left held are released when this one ends. */
    public void adopt(List<GuardedHost> guardedHosts, boolean dryRun) {
        List<GuardedHost> asked = guardedHosts.stream()
                .filter(guardedHost -> !known.containsKey(guardedHost.host()))
                .toList();
        know(asked);
        try {
            Guard.Held held = calls.held(asked);
            Predicate<GuardedHost> waits = guardedHost -> held.working().contains(guardedHost.host())
                    || held.waiting().contains(guardedHost.host());
            Predicate<GuardedHost> failed = guardedHost -> held.failed().contains(guardedHost.host());
            List<GuardedHost> found = asked.stream().filter(waits.or(failed)).toList();
            if (dryRun) {
                guardedRun.report(
                        "Look for hosts that are still held",
                        found,
                        guardedHost -> Verdicts.warning(
                                guardedHost,
                                "an earlier run left this host held, and apply releases it if nothing is left to wait for."));
            } else {
                List<GuardedHost> ours = found.stream().filter(Holds::isOurs).toList();
                ours.stream().filter(waits).forEach(guardedHost -> leftOver.put(guardedHost.host(), guardedHost));
                ours.stream().filter(failed).forEach(quarantine::noteEarlier);
                quarantine.noteSeenThrough(ours);
            }
        } catch (TaskFailure e) {
            guardedRun.report(
                    "Look for hosts that are still held",
                    asked.subList(0, 1),
                    guardedHost -> Verdicts.warning(guardedHost, String.valueOf(e.getMessage())));
        }
    }

    // The run that holds it may still be going.
    private static boolean isOurs(GuardedHost guardedHost) {
        try {
            guardedHost.session().lock();
            return true;
        } catch (TaskFailure | UnreachableException e) {
            return false;
        }
    }

    void know(List<GuardedHost> guardedHosts) {
        for (GuardedHost guardedHost : guardedHosts) {
            known.put(guardedHost.host(), guardedHost);
            leftOver.remove(guardedHost.host());
        }
    }

    /** For hosts that this run has locked. */
    Guard.Held held(List<GuardedHost> guardedHosts) {
        Guard.Held held = calls.held(guardedHosts);
        guardedHosts.stream()
                .filter(guardedHost -> held.failed().contains(guardedHost.host()))
                .forEach(quarantine::noteEarlier);
        return held;
    }

    boolean isWorking(GuardedHost guardedHost) {
        return working.containsKey(guardedHost.host());
    }

    /** Held hosts stand idle, so a run that keeps any does not wait for others. */
    Instant deadline(Policy policy) {
        deadline = deadline.or(() -> Optional.of(Instant.now().plus(policy.holdWait())));
        return working.isEmpty() ? deadline.orElseThrow() : Instant.MIN;
    }

    /** Also lengthens the hold of those that are kept. */
    void take(List<GuardedHost> guardedHosts) {
        guardedHosts.forEach(guardedHost -> working.put(guardedHost.host(), guardedHost));
        calls.hold(List.copyOf(working.values()), Guard.Hold.WORK, FOR_WORK, known.values());
        renewal = Instant.now().plus(FOR_WORK.dividedBy(4));
    }

    void letWait(List<GuardedHost> guardedHosts, Duration time) {
        calls.hold(guardedHosts, Guard.Hold.WAIT, time, known.values());
    }

    void release(List<GuardedHost> guardedHosts, Guard.Hold why) {
        calls.release(guardedHosts, why, known.values());
        if (why == Guard.Hold.WORK) {
            guardedHosts.forEach(guardedHost -> working.remove(guardedHost.host()));
        }
    }

    /** A long run must not outlast its own holds. */
    public void renew() {
        if (!working.isEmpty() && Instant.now().isAfter(renewal)) {
            try {
                take(List.of());
            } catch (TaskFailure e) {
                // Most of the hold is left, and the next task tries again.
            }
        }
    }

    /** After their block. {@code kept} go on to a later step, unless they are in doubt. */
    void settle(List<GuardedHost> guardedHosts, Predicate<GuardedHost> kept) {
        quarantine.noteSeenThrough(guardedHosts);
        List<GuardedHost> staying =
                guardedHosts.stream().filter(quarantine::doubts).toList();
        attempt(staying, () -> {
            calls.hold(staying, Guard.Hold.FAILED, Quarantine.LENGTH, known.values());
            guardedRun.report(KEEP, staying, Verdicts::staying);
            release(staying, Guard.Hold.WORK);
            release(staying.stream().filter(this::isLeftOver).toList(), Guard.Hold.WAIT);
        });
        staying.forEach(guardedHost -> working.remove(guardedHost.host()));
        List<GuardedHost> going = guardedHosts.stream()
                .filter(guardedHost -> !quarantine.doubts(guardedHost) && !kept.test(guardedHost))
                .toList();
        attempt(going, () -> release(going, Guard.Hold.WORK));
    }

    /** However the run has ended. A rollback, unlike an apply, does away with what a failed change has left owed. */
    public void finish(boolean rolledBack) {
        guardedRun.report(RELEASE, quarantine.acquitIfTooMany(known.values()), Verdicts::acquitted);
        makeRoom();
        settle(List.copyOf(working.values()), guardedHost -> false);
        List<GuardedHost> left = List.copyOf(leftOver.values());
        List<GuardedHost> going = left.stream()
                .filter(guardedHost -> !quarantine.doubts(guardedHost) && !guardedRun.isStopped())
                .toList();
        attempt(going, () -> {
            release(going, Guard.Hold.WORK);
            release(going, Guard.Hold.WAIT);
            guardedRun.report(RELEASE, going, Verdicts::released);
        });
        settle(left.stream().filter(quarantine::doubts).toList(), guardedHost -> false);
        if (!guardedRun.isStopped()) {
            endQuarantine(rolledBack);
        }
    }

    private void endQuarantine(boolean rolledBack) {
        Map<Boolean, List<GuardedHost>> mended = quarantine.faultless().stream()
                .collect(Collectors.partitioningBy(guardedHost ->
                        rolledBack || Quarantine.owedBy(guardedHost).isEmpty()));
        List<GuardedHost> going = Objects.requireNonNull(mended.get(true));
        attempt(going, () -> {
            release(going, Guard.Hold.FAILED);
            guardedRun.report(RELEASE, going, Verdicts::released);
        });
        guardedRun.report(
                KEEP,
                Objects.requireNonNull(mended.get(false)),
                guardedHost -> Verdicts.stillOwing(guardedHost, Quarantine.owedBy(guardedHost)));
    }

    private boolean isLeftOver(GuardedHost guardedHost) {
        return leftOver.containsKey(guardedHost.host());
    }

    private void makeRoom() {
        List<GuardedHost> asking = known.values().stream()
                .filter(guardedHost ->
                        wantingRoom.contains(guardedHost.host()) && guardedHost.holds() && isOurs(guardedHost))
                .toList();
        if (asking.isEmpty()) {
            return;
        }
        // Those that are about to be released take no place.
        List<GuardedHost> all = Stream.concat(
                        asking.stream(),
                        leftOver.values().stream().filter(guardedHost -> !quarantine.doubts(guardedHost)))
                .distinct()
                .toList();
        attempt(asking, () -> {
            Guard.Held held = calls.held(all);
            List<GuardedHost> seated = asking.stream()
                    .sorted(Comparator.comparing(guardedHost -> !held.waiting().contains(guardedHost.host())))
                    .limit(Math.max(0, asking.get(0).policy().holdNodes() - held.othersWaiting()))
                    .toList();
            letWait(seated, WITHOUT_AN_END.plus(GRACE));
            GuardedHost.hosts(seated).forEach(leftOver::remove);
            guardedRun.report(
                    KEEP,
                    seated,
                    guardedHost -> Verdicts.warning(
                            guardedHost,
                            "no new job starts here until a later apply has found room for its test job."));
        });
    }

    private void attempt(List<GuardedHost> guardedHosts, Runnable work) {
        try {
            work.run();
        } catch (TaskFailure e) {
            guardedRun.report(
                    RELEASE,
                    guardedHosts,
                    guardedHost -> Verdicts.of(
                            guardedHost,
                            Status.DEFERRED,
                            e.getMessage()
                                    + "\nThe host stays held until a later apply releases it, or its hold runs out."));
        }
    }
}
