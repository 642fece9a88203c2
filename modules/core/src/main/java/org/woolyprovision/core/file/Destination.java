package org.woolyprovision.core.file;

import java.util.Optional;
import org.woolyprovision.engine.plan.HostPath;

/** A {@code dest} argument, where a final slash asks for a folder. */
public record Destination(WrittenPath written) {
    public static Destination parse(String text) {
        return new Destination(new WrittenPath(Optional.of(new HostPath(text)), text));
    }

    public HostPath path() {
        return written.path();
    }

    public boolean folder() {
        return written.endsInSlash();
    }
}
