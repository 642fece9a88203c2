package org.woolyprovision.engine.host.change;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.woolyprovision.engine.host.view.Located;
import org.woolyprovision.engine.host.view.Subtrees;
import org.woolyprovision.engine.plan.FileState.Kind;
import org.woolyprovision.engine.plan.HostPath;

/** What a module saw while it planned. Its changes are made only if that still holds, whatever the cache does meanwhile. */
public final class Observations {
    private final Map<HostPath, Kind> kinds = new ConcurrentHashMap<>();
    private final Map<HostPath, String> checksums = new ConcurrentHashMap<>();

    public void saw(Located found) {
        kinds.putIfAbsent(found.path(), found.state().kind());
    }

    public void read(HostPath file, String checksum) {
        checksums.putIfAbsent(file, checksum);
    }

    Optional<Kind> kind(HostPath path) {
        return Optional.ofNullable(kinds.get(path));
    }

    Optional<String> checksum(HostPath path) {
        return Optional.ofNullable(checksums.get(path));
    }

    /** The task itself has changed {@code top}. */
    public void forget(HostPath top) {
        kinds.keySet().removeIf(path -> Subtrees.contains(top, path));
        checksums.keySet().removeIf(path -> Subtrees.contains(top, path));
    }

    public void forgetAll() {
        kinds.clear();
        checksums.clear();
    }
}
