package org.woolyprovision.engine.run;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.HostPath;

/**
 * The files that some task manages under {@code no_log} or {@code diff: false}. Another task's diff would show their
 * lines as context. The rehearsal finds most of them before the first task runs.
 */
final class HiddenFiles {
    private record Place(String host, HostPath path) {}

    private final Set<Place> places = ConcurrentHashMap.newKeySet();

    void add(String host, List<HostPath> paths) {
        paths.forEach(path -> places.add(new Place(host, path)));
    }

    void addAll(HiddenFiles other) {
        places.addAll(other.places);
    }

    boolean coverAny(String host, List<Change> changes) {
        return changes.stream()
                .anyMatch(change ->
                        change instanceof Change.OfPath ofPath && places.contains(new Place(host, ofPath.path())));
    }
}
