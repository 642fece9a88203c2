package org.woolyprovision.engine.run;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.woolyprovision.engine.module.MissingSourceException;
import org.woolyprovision.engine.plan.HostPath;

/** The files on the control machine that tasks would have made, had they really run. Safe for many threads. */
final class UnmadeFiles {
    private final Set<String> paths = ConcurrentHashMap.newKeySet();
    private volatile boolean any;

    void anyMayBeMade() {
        any = true;
    }

    /** An empty list stands for a task whose paths are not known. */
    void mayBeMade(List<HostPath> written) {
        if (written.isEmpty() || written.stream().anyMatch(path -> !path.text().startsWith("/"))) {
            anyMayBeMade();
        }
        written.forEach(path -> paths.add(Path.of(path.text()).normalize().toString()));
    }

    /** Whether one of them is, or holds, a place that the fault lists as tried. */
    boolean mayExplain(MissingSourceException missing) {
        return any
                || missing.tried().stream()
                        .map(place -> place.toAbsolutePath().normalize())
                        .anyMatch(place -> paths.stream().anyMatch(place::startsWith));
    }

    List<Path> paths() {
        return paths.stream().map(Path::of).toList();
    }

    boolean mayBeAny() {
        return any;
    }
}
