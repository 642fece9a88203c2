package org.woolyprovision.engine.run;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Stands before the first change of each host in a guarded block. Used by many workers at once. */
final class Turnstile {
    private final boolean stops;
    private final Set<String> arrived = ConcurrentHashMap.newKeySet();

    /** Ends the task of a host that has to wait for its guard. Nothing has been changed, or reported. */
    static final class Parked extends RuntimeException {
        Parked() {
            super(null, null, false, false);
        }
    }

    /** In a dry run it only counts. */
    Turnstile(boolean stops) {
        this.stops = stops;
    }

    void arrive(String host) {
        arrived.add(host);
    }

    void pass(String host) {
        arrive(host);
        if (stops) {
            throw new Parked();
        }
    }

    boolean hasSeen(String host) {
        return arrived.contains(host);
    }

    boolean hasParked(String host) {
        return stops && hasSeen(host);
    }
}
