package org.woolyprovision.core.file;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.FileState.Kind;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;

/** Goes through a folder on the host. */
final class Trees {
    private Trees() {}

    /** {@code top} and all below it, each once, and each folder before what it holds. */
    static List<HostPath> walk(HostPath top, boolean followLinks, HostView host) {
        Set<HostPath> found = new LinkedHashSet<>();
        descend(top, followLinks, host, found);
        return List.copyOf(found);
    }

    private static void descend(HostPath path, boolean followLinks, HostView host, Set<HostPath> found) {
        FileState state = host.stat(path);
        if (!state.exists() || !found.add(path)) {
            return;
        }
        if (state.kind() == Kind.DIRECTORY) {
            host.entries(path).keySet().forEach(name -> descend(path.resolve(name), followLinks, host, found));
        } else if (state.kind() == Kind.LINK && followLinks) {
            descend(host.resolve(path), true, host, found);
        }
    }
}
