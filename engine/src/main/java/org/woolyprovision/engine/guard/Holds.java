package org.woolyprovision.engine.guard;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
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

    final GuardCalls calls;
    final Stage stage;
    private final Map<String, Ward> known = new LinkedHashMap<>();
    private final Map<String, Ward> working = new LinkedHashMap<>();
    private final Map<String, Ward> leftOver = new LinkedHashMap<>();
    private final Set<String> doubtful = new HashSet<>();
    private final Set<String> wantingRoom = new HashSet<>();
    private Optional<Instant> deadline = Optional.empty();

    public Holds(Workers workers, Stage stage) {
        this.calls = new GuardCalls(workers);
        this.stage = stage;
    }

    /** Something has gone wrong on the host, so if it is held it stays so. */
    public void doubt(String host) {
        if (working.containsKey(host) || leftOver.containsKey(host)) {
            doubtful.add(host);
        }
    }

    /** A test job has found no room on the host. Under {@code hold} it is given some, or a full queue would never let it run. */
    public void noteWantOfRoom(String host) {
        wantingRoom.add(host);
    }

    /** The host has come through, or is as it was before. */
    public void trust(String host) {
        if (!leftOver.containsKey(host)) {
            doubtful.remove(host);
        }
    }

    /** These hosts need no guard now. Any that an earlier run left held are released when this one ends. */
    public void adopt(List<Ward> wards, boolean dryRun) {
        List<Ward> asked =
                wards.stream().filter(ward -> !known.containsKey(ward.host())).toList();
        know(asked);
        try {
            Guard.Held held = calls.held(asked);
            List<Ward> found = asked.stream()
                    .filter(ward -> held.working().contains(ward.host())
                            || held.waiting().contains(ward.host()))
                    .toList();
            if (dryRun) {
                stage.report(
                        "Look for hosts that are still held",
                        found,
                        ward -> Verdicts.warning(
                                ward,
                                "an earlier run left this host held, and apply releases it if nothing is left to wait for."));
            } else {
                found.stream().filter(Holds::isOurs).forEach(ward -> leftOver.put(ward.host(), ward));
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

    /** After their block. {@code kept} go on to a later step, unless they are in doubt. */
    void settle(List<Ward> wards, Predicate<Ward> kept) {
        List<Ward> staying =
                wards.stream().filter(ward -> doubtful.contains(ward.host())).toList();
        attempt(staying, () -> {
            letWait(staying, GRACE);
            stage.report("Keep the hosts held", staying, Verdicts::staying);
            release(staying, Guard.Hold.WORK);
        });
        staying.forEach(ward -> working.remove(ward.host()));
        List<Ward> going = wards.stream()
                .filter(ward -> !doubtful.contains(ward.host()) && !kept.test(ward))
                .toList();
        attempt(going, () -> release(going, Guard.Hold.WORK));
    }

    /** However the run has ended. */
    public void finish() {
        makeRoom();
        settle(List.copyOf(working.values()), ward -> false);
        List<Ward> left = List.copyOf(leftOver.values());
        List<Ward> going = left.stream()
                .filter(ward -> !doubtful.contains(ward.host()) && !stage.isStopped())
                .toList();
        attempt(going, () -> {
            release(going, Guard.Hold.WORK);
            release(going, Guard.Hold.WAIT);
            stage.report("Release the hosts", going, ward -> Verdicts.of(ward, Status.OK, "no longer held"));
        });
        settle(left.stream().filter(ward -> doubtful.contains(ward.host())).toList(), ward -> false);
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
                        asking.stream(), leftOver.values().stream().filter(ward -> !doubtful.contains(ward.host())))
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
                    "Keep the hosts held",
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
                    "Release the hosts",
                    wards,
                    ward -> Verdicts.of(
                            ward,
                            Status.DEFERRED,
                            e.getMessage()
                                    + "\nThe host stays held until a later apply releases it, or its hold runs out."));
        }
    }
}
