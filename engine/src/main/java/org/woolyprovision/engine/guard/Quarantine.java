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

    private final Map<String, Ward> earlier = new LinkedHashMap<>();
    private final Set<String> doubtful = new HashSet<>();
    private final Set<String> doubtedLater = new HashSet<>();
    private final Set<String> seenThrough = new HashSet<>();

    void noteEarlier(Ward ward) {
        earlier.put(ward.host(), ward);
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

    boolean doubts(Ward ward) {
        return doubtful.contains(ward.host());
    }

    /** These have nothing left to do in their block. */
    void noteSeenThrough(Collection<Ward> wards) {
        seenThrough.addAll(Ward.hosts(wards));
    }

    /**
     * The later steps have no canary. A fault that many hosts share there is not theirs, and must not close the cluster.
     * Returns the hosts that are no longer in doubt.
     */
    List<Ward> acquitIfTooMany(Collection<Ward> wards) {
        List<Ward> many = wards.stream()
                .filter(ward -> doubtedLater.contains(ward.host()))
                .toList();
        if (many.isEmpty() || many.size() <= many.get(0).policy().holdNodes()) {
            return List.of();
        }
        Ward.hosts(many).forEach(this::trust);
        return many;
    }

    /** Those of earlier runs on which this one has met no fault. */
    List<Ward> faultless() {
        return earlier.values().stream()
                .filter(ward -> seenThrough.contains(ward.host()))
                .filter(Predicate.not(this::doubts))
                .toList();
    }

    /** The restart or the test that has failed is owed until it passes, whichever playbook runs meanwhile. */
    static Set<String> owedBy(Ward ward) {
        try {
            return new TreeSet<>(ward.session().owed());
        } catch (TaskFailure | UnreachableException e) {
            return Set.of("what its journal, which cannot be read, may list");
        }
    }
}
