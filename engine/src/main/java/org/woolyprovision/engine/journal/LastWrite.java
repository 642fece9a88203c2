package org.woolyprovision.engine.journal;

import java.time.Instant;
import java.util.Optional;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;

/** The last change that any run made to a path. It outlives the pruning of that run. */
public record LastWrite(Instant time, PathState left) {
    /** A newer or damaged file is a {@code TaskFailure}. */
    public static Optional<LastWrite> read(HostView host, StateFolder state, HostPath path) {
        HostPath file = state.lastWriteFile(path);
        return host.content(file)
                .map(content -> Entry.parse(file, content.text()))
                .flatMap(entry -> entry.step() instanceof Step.OnPath change
                        ? Optional.of(new LastWrite(entry.time(), change.after()))
                        : Optional.empty());
    }
}
