package org.woolyprovision.engine.guard;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.woolyprovision.engine.module.Guard;

/** What stood in the way of each host at one moment. */
record Obstacles(Map<String, List<Guard.Obstacle>> obstacles) {
    boolean isBusy(GuardedHost guardedHost) {
        return !of(guardedHost).isEmpty();
    }

    boolean bars(GuardedHost guardedHost) {
        return isBusy(guardedHost) && !guardedHost.forces();
    }

    /** When it is free at the latest: long ago if it is now, and {@link Instant#MAX} if nobody knows. */
    Instant freeAt(GuardedHost guardedHost) {
        return of(guardedHost).stream()
                .map(obstacle -> obstacle.until().orElse(Instant.MAX))
                .max(Comparator.naturalOrder())
                .orElse(Instant.MIN);
    }

    String describe(GuardedHost guardedHost) {
        return of(guardedHost).stream()
                .map(Guard.Obstacle::description)
                .distinct()
                .collect(Collectors.joining("\n"));
    }

    private List<Guard.Obstacle> of(GuardedHost guardedHost) {
        return obstacles.getOrDefault(guardedHost.host(), List.of());
    }
}
