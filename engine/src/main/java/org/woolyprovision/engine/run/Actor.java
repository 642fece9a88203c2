package org.woolyprovision.engine.run;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.variables.Undecided;

/**
 * A host on its way through a list of steps.
 *
 * @param loopVariables from the includes that it is inside
 * @param undecided why a dry run cannot tell whether the host gets here at all
 */
record Actor(String host, Map<String, @Nullable Object> loopVariables, Optional<Undecided> undecided) {

    Actor(String host) {
        this(host, Map.of(), Optional.empty());
    }

    Actor doubted(Undecided why) {
        return new Actor(host, loopVariables, undecided.or(() -> Optional.of(why)));
    }

    Actor with(Map<String, @Nullable Object> more) {
        Map<String, @Nullable Object> all = new HashMap<>(loopVariables);
        all.putAll(more);
        return new Actor(host, all, undecided);
    }
}
