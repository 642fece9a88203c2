package org.woolyprovision.engine.guard;

import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.engine.transport.UnreachableException;

/** Which held hosts are not known to work, by this run's failures and by those of earlier ones. */
final class Quarantine {
    /** A broken host must not come back by itself, as over a weekend. */
    static final Duration LENGTH = Duration.ofDays(365);

    private final Map<String, GuardedHost> earlier = new LinkedHashMap<>();
    private final Set<String> doubtful = new HashSet<>();
    private final Set<String> doubtedLater = new HashSet<>();
    private final Set<String> seenThrough = new HashSet<>();

    void noteEarlier(GuardedHost guardedHost) {
        earlier.put(guardedHost.host(), guardedHost);
    }

    boolean isEarlier(String host) {
        return earlier.containsKey(host);
    }

    /** {@code later} says that it was in a step after the host's guarded block. */
    void doubt(String host, boolean later) {
        if (doubtful.add(host) && later && !isEarlier(host)) {
            doubtedLater.add(host);
        }
    }

    void trust(String host) {
        doubtful.remove(host);
        doubtedLater.remove(host);
    }

    boolean doubts(GuardedHost guardedHost) {
        return doubtful.contains(guardedHost.host());
    }

    /** These have nothing left to do in their block. */
    void noteSeenThrough(Collection<GuardedHost> guardedHosts) {
        seenThrough.addAll(GuardedHost.hosts(guardedHosts));
    }

    /**
     * The later steps have no canary. A fault that many hosts share there is not theirs, and must not close the cluster.
     * Returns the hosts that are no longer in doubt.
     */
    List<GuardedHost> acquitIfTooMany(Collection<GuardedHost> guardedHosts) {
        List<GuardedHost> many = guardedHosts.stream()
                .filter(guardedHost -> doubtedLater.contains(guardedHost.host()))
                .toList();
        if (many.isEmpty() || many.size() <= many.get(0).policy().holdNodes()) {
            return List.of();
        }
        GuardedHost.hosts(many).forEach(this::trust);
        return many;
    }

    /** Those of earlier runs on which this one has met no fault. */
    List<GuardedHost> faultless() {
        return earlier.values().stream()
                .filter(guardedHost -> seenThrough.contains(guardedHost.host()))
                .filter(Predicate.not(this::doubts))
                .toList();
    }

    /** The restart or the test that has failed is owed until it passes, whichever playbook runs meanwhile. */
    static Set<String> owedBy(GuardedHost guardedHost) {
        try {
            return new TreeSet<>(guardedHost.session().owed());
        } catch (TaskFailure | UnreachableException e) {
            return Set.of("what its journal, which cannot be read, may list");
        }
    }
}
