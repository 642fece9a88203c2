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
record Surroundings(boolean rescuable, boolean cleaning, Optional<Handling> handling, Set<SourceRange> guessed) {
    static final Surroundings PLAY = new Surroundings(false, false, Optional.empty(), Set.of());

    /** {@code leftOver} names the hosts that owe the handler from an earlier run. */
    record Handling(Handler handler, Set<String> leftOver) {}

    Surroundings awaitedByRescue() {
        return new Surroundings(true, cleaning, handling, guessed);
    }

    Surroundings always() {
        return new Surroundings(rescuable, true, handling, guessed);
    }

    Surroundings guessing(Include include) {
        Set<SourceRange> more = new HashSet<>(guessed);
        more.add(include.source());
        return new Surroundings(rescuable, cleaning, handling, more);
    }
}
