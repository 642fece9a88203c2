package org.woolyprovision.engine.guard;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.woolyprovision.engine.module.Guard;

/** What stood in the way of each host at one moment. */
record Sighting(Map<String, List<Guard.Obstacle>> obstacles) {
    boolean isBusy(Ward ward) {
        return !of(ward).isEmpty();
    }

    boolean bars(Ward ward) {
        return isBusy(ward) && !ward.forces();
    }

    /** When it is free at the latest: long ago if it is now, and {@link Instant#MAX} if nobody knows. */
    Instant freeAt(Ward ward) {
        return of(ward).stream()
                .map(obstacle -> obstacle.until().orElse(Instant.MAX))
                .max(Comparator.naturalOrder())
                .orElse(Instant.MIN);
    }

    String describe(Ward ward) {
        return of(ward).stream().map(Guard.Obstacle::description).distinct().collect(Collectors.joining("\n"));
    }

    private List<Guard.Obstacle> of(Ward ward) {
        return obstacles.getOrDefault(ward.host(), List.of());
    }
}
