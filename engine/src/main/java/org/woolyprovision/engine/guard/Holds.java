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
    final Stage stage;
    private final Map<String, Ward> known = new LinkedHashMap<>();
    private final Map<String, Ward> working = new LinkedHashMap<>();
    private final Map<String, Ward> leftOver = new LinkedHashMap<>();
    private final Quarantine quarantine = new Quarantine();
    private final Set<String> wantingRoom = new HashSet<>();
    private Optional<Instant> deadline = Optional.empty();
    private Instant renewal = Instant.MAX;

    public Holds(Workers workers, Stage stage) {
        this.calls = new GuardCalls(workers);
        this.stage = stage;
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
    public void adopt(List<Ward> wards, boolean dryRun) {
        List<Ward> asked =
                wards.stream().filter(ward -> !known.containsKey(ward.host())).toList();
        know(asked);
        try {
            Guard.Held held = calls.held(asked);
            Predicate<Ward> waits = ward ->
                    held.working().contains(ward.host()) || held.waiting().contains(ward.host());
            Predicate<Ward> failed = ward -> held.failed().contains(ward.host());
            List<Ward> found = asked.stream().filter(waits.or(failed)).toList();
            if (dryRun) {
                stage.report(
                        "Look for hosts that are still held",
                        found,
                        ward -> Verdicts.warning(
                                ward,
                                "an earlier run left this host held, and apply releases it if nothing is left to wait for."));
            } else {
                List<Ward> ours = found.stream().filter(Holds::isOurs).toList();
                ours.stream().filter(waits).forEach(ward -> leftOver.put(ward.host(), ward));
                ours.stream().filter(failed).forEach(quarantine::noteEarlier);
                quarantine.noteSeenThrough(ours);
            }
        } catch (TaskFailure e) {
            stage.report(
                    "Look for hosts that are still held",
                    asked.subList(0, 1),
                    ward -> Verdicts.warning(ward, String.valueOf(e.getMessage())));
        }
    }

    // The run that holds it may still be going.
    private static boolean isOurs(Ward ward) {
        try {
            ward.session().lock();
            return true;
        } catch (TaskFailure | UnreachableException e) {
            return false;
        }
    }

    void know(List<Ward> wards) {
        for (Ward ward : wards) {
            known.put(ward.host(), ward);
            leftOver.remove(ward.host());
        }
    }

    /** For hosts that this run has locked. */
    Guard.Held held(List<Ward> wards) {
        Guard.Held held = calls.held(wards);
        wards.stream().filter(ward -> held.failed().contains(ward.host())).forEach(quarantine::noteEarlier);
        return held;
    }

    boolean isWorking(Ward ward) {
        return working.containsKey(ward.host());
    }

    /** Held hosts stand idle, so a run that keeps any does not wait for others. */
    Instant deadline(Policy policy) {
        deadline = deadline.or(() -> Optional.of(Instant.now().plus(policy.holdWait())));
        return working.isEmpty() ? deadline.orElseThrow() : Instant.MIN;
    }

    /** Also lengthens the hold of those that are kept. */
    void take(List<Ward> wards) {
        wards.forEach(ward -> working.put(ward.host(), ward));
        calls.hold(List.copyOf(working.values()), Guard.Hold.WORK, FOR_WORK, known.values());
        renewal = Instant.now().plus(FOR_WORK.dividedBy(4));
    }

    void letWait(List<Ward> wards, Duration time) {
        calls.hold(wards, Guard.Hold.WAIT, time, known.values());
    }

    void release(List<Ward> wards, Guard.Hold why) {
        calls.release(wards, why, known.values());
        if (why == Guard.Hold.WORK) {
            wards.forEach(ward -> working.remove(ward.host()));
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
    void settle(List<Ward> wards, Predicate<Ward> kept) {
        quarantine.noteSeenThrough(wards);
        List<Ward> staying = wards.stream().filter(quarantine::doubts).toList();
        attempt(staying, () -> {
            calls.hold(staying, Guard.Hold.FAILED, Quarantine.LENGTH, known.values());
            stage.report(KEEP, staying, Verdicts::staying);
            release(staying, Guard.Hold.WORK);
            release(staying.stream().filter(this::isLeftOver).toList(), Guard.Hold.WAIT);
        });
        staying.forEach(ward -> working.remove(ward.host()));
        List<Ward> going = wards.stream()
                .filter(ward -> !quarantine.doubts(ward) && !kept.test(ward))
                .toList();
        attempt(going, () -> release(going, Guard.Hold.WORK));
    }

    /** However the run has ended. A rollback, unlike an apply, does away with what a failed change has left owed. */
    public void finish(boolean rolledBack) {
        stage.report(RELEASE, quarantine.acquitIfTooMany(known.values()), Verdicts::acquitted);
        makeRoom();
        settle(List.copyOf(working.values()), ward -> false);
        List<Ward> left = List.copyOf(leftOver.values());
        List<Ward> going = left.stream()
                .filter(ward -> !quarantine.doubts(ward) && !stage.isStopped())
                .toList();
        attempt(going, () -> {
            release(going, Guard.Hold.WORK);
            release(going, Guard.Hold.WAIT);
            stage.report(RELEASE, going, Verdicts::released);
        });
        settle(left.stream().filter(quarantine::doubts).toList(), ward -> false);
        if (!stage.isStopped()) {
            endQuarantine(rolledBack);
        }
    }

    private void endQuarantine(boolean rolledBack) {
        Map<Boolean, List<Ward>> mended = quarantine.faultless().stream()
                .collect(Collectors.partitioningBy(
                        ward -> rolledBack || Quarantine.owedBy(ward).isEmpty()));
        List<Ward> going = Objects.requireNonNull(mended.get(true));
        attempt(going, () -> {
            release(going, Guard.Hold.FAILED);
            stage.report(RELEASE, going, Verdicts::released);
        });
        stage.report(
                KEEP,
                Objects.requireNonNull(mended.get(false)),
                ward -> Verdicts.stillOwing(ward, Quarantine.owedBy(ward)));
    }

    private boolean isLeftOver(Ward ward) {
        return leftOver.containsKey(ward.host());
    }

    private void makeRoom() {
        List<Ward> asking = known.values().stream()
                .filter(ward -> wantingRoom.contains(ward.host()) && ward.holds() && isOurs(ward))
                .toList();
        if (asking.isEmpty()) {
            return;
        }
        // Those that are about to be released take no place.
        List<Ward> all = Stream.concat(
                        asking.stream(), leftOver.values().stream().filter(ward -> !quarantine.doubts(ward)))
                .distinct()
                .toList();
        attempt(asking, () -> {
            Guard.Held held = calls.held(all);
            List<Ward> seated = asking.stream()
                    .sorted(Comparator.comparing(ward -> !held.waiting().contains(ward.host())))
                    .limit(Math.max(0, asking.get(0).policy().holdNodes() - held.othersWaiting()))
                    .toList();
            letWait(seated, WITHOUT_AN_END.plus(GRACE));
            Ward.hosts(seated).forEach(leftOver::remove);
            stage.report(
                    KEEP,
                    seated,
                    ward -> Verdicts.warning(
                            ward, "no new job starts here until a later apply has found room for its test job."));
        });
    }

    private void attempt(List<Ward> wards, Runnable work) {
        try {
            work.run();
        } catch (TaskFailure e) {
            stage.report(
                    RELEASE,
                    wards,
                    ward -> Verdicts.of(
                            ward,
                            Status.DEFERRED,
                            e.getMessage()
                                    + "\nThe host stays held until a later apply releases it, or its hold runs out."));
        }
    }
}
