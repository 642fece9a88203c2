package org.woolyprovision.core.file;

import org.woolyprovision.engine.plan.HostPath;

/** A {@code dest} argument, where a final slash asks for a folder. */
record Destination(HostPath path, boolean folder) {
    static Destination parse(String text) {
        return new Destination(new HostPath(text), text.endsWith("/"));
    }
}
