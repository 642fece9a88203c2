package org.woolyprovision.engine.guard;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.woolyprovision.engine.module.Guard;

/** The busy hosts that are held until their jobs have ended: those that will be free soonest, and no more than allowed. */
final class WaitingRoom {

    private static final Duration FIRST_PAUSE = Duration.ofSeconds(1);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(30);
    private static final Duration BETWEEN_WORDS = Duration.ofMinutes(1);

    private final Holds holds;
    private final Policy policy;
    private final int places;
    private final Set<String> seated;
    private List<GuardedHost> renewed = List.of();
    private Duration pause = FIRST_PAUSE;
    private String lastWord = "";
    private Instant nextWord = Instant.MIN;

    WaitingRoom(Holds holds, Policy policy, Guard.Held held) {
        this.holds = holds;
        this.policy = policy;
        this.places = Math.max(0, policy.holdNodes() - held.othersWaiting());
        this.seated = new HashSet<>(held.waiting());
    }

    boolean has(GuardedHost guardedHost) {
        return seated.contains(guardedHost.host());
    }

    /** A host that has become free in here keeps its place. Hosts that change {@code together} all get one, or none. */
    List<GuardedHost> choose(List<GuardedHost> pending, Obstacles seen, boolean together) {
        List<GuardedHost> asking = pending.stream()
                .filter(guardedHost ->
                        guardedHost.holds() && (together || seen.isBusy(guardedHost) || has(guardedHost)))
                .sorted(Comparator.comparing(seen::freeAt).thenComparing(guardedHost -> !has(guardedHost)))
                .toList();
        return together && asking.size() > places
                ? List.of()
                : asking.stream().limit(places).toList();
    }

    /** Holds the chosen, and lets the others of {@code pending} go. */
    void seat(List<GuardedHost> chosen, List<GuardedHost> pending, Obstacles seen) {
        leave(pending.stream()
                .filter(guardedHost -> !chosen.contains(guardedHost))
                .toList());
        if (!renewed.containsAll(chosen)) {
            Instant now = Instant.now();
            Duration longest = chosen.stream()
                    .map(seen::freeAt)
                    .map(end -> end.equals(Instant.MAX)
                            ? Holds.WITHOUT_AN_END
                            : end.isAfter(now) ? Duration.between(now, end) : Duration.ZERO)
                    .max(Comparator.naturalOrder())
                    .orElseThrow();
            holds.letWait(chosen, longest.plus(Holds.GRACE));
            seated.addAll(GuardedHost.hosts(chosen));
        }
        renewed = chosen;
    }

    void leave(List<GuardedHost> guardedHosts) {
        holds.release(guardedHosts.stream().filter(this::has).toList(), Guard.Hold.WAIT);
        GuardedHost.hosts(guardedHosts).forEach(seated::remove);
    }

    boolean isWorthWaiting(List<GuardedHost> chosen, Obstacles seen) {
        return chosen.stream().anyMatch(seen::bars) && Instant.now().isBefore(holds.deadline(policy));
    }

    /** Says what it waits for, and lets some time pass. */
    void await(List<GuardedHost> chosen, Obstacles seen) {
        Instant now = Instant.now();
        Instant deadline = holds.deadline(policy);
        List<GuardedHost> busy = chosen.stream().filter(seen::bars).toList();
        String word = busy.stream()
                .flatMap(guardedHost ->
                        seen.describe(guardedHost).lines().map(line -> "  " + guardedHost.host() + ": " + line))
                .collect(Collectors.joining("\n"));
        holds.guardedRun.taskStarted("Wait for jobs to end", GuardedHost.hosts(busy));
        if (!word.equals(lastWord) || now.isAfter(nextWord)) {
            long seconds = Duration.between(now, deadline).toSeconds() + 1;
            holds.guardedRun.waiting(
                    "Waiting up to " + (seconds > 120 ? (seconds + 30) / 60 + " minutes" : seconds + " seconds")
                            + " more, with new jobs kept off:\n" + word);
            lastWord = word;
            nextWord = now.plus(BETWEEN_WORDS);
        }
        Instant wake = Collections.min(List.of(now.plus(pause), deadline));
        pause = Collections.min(List.of(pause.multipliedBy(5).dividedBy(4), LONGEST_PAUSE));
        while (Instant.now().isBefore(wake) && !holds.guardedRun.isStopped()) {
            LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
        }
    }
}
