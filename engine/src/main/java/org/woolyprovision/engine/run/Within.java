package org.woolyprovision.engine.run;

import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.playbook.Handler;
import org.woolyprovision.engine.playbook.Include;

/**
 * What stands around a step.
 *
 * @param rescuable whether a {@code rescue} awaits a host that fails here
 * @param cleaning inside an {@code always}, which runs even after the run has been stopped
 * @param handling present inside a handler, where tags do not count
 * @param guessed the includes that a dry run follows without knowing whether the host reaches them
 */
record Within(boolean rescuable, boolean cleaning, Optional<Handling> handling, Set<SourceRange> guessed) {
    static final Within PLAY = new Within(false, false, Optional.empty(), Set.of());

    /** {@code leftOver} names the hosts that owe the handler from an earlier run. */
    record Handling(Handler handler, Set<String> leftOver) {}

    Within awaitedByRescue() {
        return new Within(true, cleaning, handling, guessed);
    }

    Within always() {
        return new Within(rescuable, true, handling, guessed);
    }

    Within guessing(Include include) {
        Set<SourceRange> more = new HashSet<>(guessed);
        more.add(include.source());
        return new Within(rescuable, cleaning, handling, more);
    }
}
