package org.woolyprovision.engine.host.view;

import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.HostPath;

/** An absolute path with no link in its folders, and what is there. */
public record Located(HostPath path, PathNode node) {

    public FileState state() {
        return node.state();
    }
}
