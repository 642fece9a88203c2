package org.woolyprovision.core.file;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.woolyprovision.engine.host.view.Subtrees;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.FileState.Kind;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.TaskFailure;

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
            HostPath target = host.resolve(path);
            if (!Subtrees.contains(found.iterator().next(), target)) {
                requireSameOwner(path, state, host.stat(target));
            }
            descend(target, true, host, found);
        }
    }

    /** Nobody has named such a link, so its maker would choose which of other people's files change. */
    private static void requireSameOwner(HostPath path, FileState link, FileState target) {
        if (target.exists()
                && link.owner().id() != 0
                && link.owner().id() != target.owner().id()) {
            throw new TaskFailure("will not follow " + path + ", a link of "
                    + link.owner().name() + " that leads out of the folder to a file of "
                    + target.owner().name() + "; set follow: false");
        }
    }
}
