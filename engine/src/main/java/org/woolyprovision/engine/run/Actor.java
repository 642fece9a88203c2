package org.woolyprovision.engine.run;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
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

    Actor outsideLoops() {
        return new Actor(host, Map.of(), undecided);
    }

    static List<Actor> without(List<Actor> actors, List<Actor> others) {
        Set<String> hosts = hostsOf(others);
        return actors.stream().filter(actor -> !hosts.contains(actor.host())).toList();
    }

    /** Those of {@code actors} whose hosts are among {@code others}. */
    static List<Actor> among(List<Actor> actors, List<Actor> others) {
        Set<String> hosts = hostsOf(others);
        return actors.stream().filter(actor -> hosts.contains(actor.host())).toList();
    }

    static Set<String> hostsOf(List<Actor> actors) {
        return actors.stream().map(Actor::host).collect(Collectors.toSet());
    }

    Actor with(Map<String, @Nullable Object> more) {
        Map<String, @Nullable Object> all = new HashMap<>(loopVariables);
        all.putAll(more);
        return new Actor(host, all, undecided);
    }
}
