package org.woolyprovision.engine.run;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.woolyprovision.engine.playbook.Block;
import org.woolyprovision.engine.report.HostResult;
import org.woolyprovision.engine.report.Status;
import org.woolyprovision.engine.variables.Undecided;

/** Which hosts of a batch have been through which roles. As in Ansible, a use in which all was skipped does not count. */
final class RoleRuns {
    private static final Undecided PERHAPS = new Undecided("it runs unless the role has run already");

    /** For each use of a role: the hosts that may have been through it, and whether that is sure. */
    private final Map<List<Object>, Map<String, Boolean>> completed = new HashMap<>();

    private final List<Visit> visits = new ArrayList<>();

    /** @param left the hosts that have met {@code end_role}, each with the reason if that is in doubt */
    private record Visit(Map<String, Boolean> active, Map<String, Optional<Undecided>> left) {}

    /** {@code steps} runs the role's own tasks. Both it and this return the hosts that came through. */
    List<Actor> through(Block.RoleRun role, List<Actor> actors, UnaryOperator<List<Actor>> steps) {
        Map<String, Boolean> before = completed.computeIfAbsent(role.identity(), key -> new HashMap<>());
        List<Actor> entering = role.repeats()
                ? actors
                : actors.stream()
                        .filter(actor -> !before.getOrDefault(actor.host(), false))
                        .map(actor -> before.containsKey(actor.host()) ? actor.doubted(PERHAPS) : actor)
                        .toList();
        Visit visit = new Visit(new HashMap<>(), new HashMap<>());
        visits.add(visit);
        Set<String> through;
        try {
            through = Actor.hostsOf(steps.apply(entering));
        } finally {
            visits.remove(visits.size() - 1);
        }
        List<Actor> fallen = entering.stream()
                .filter(actor -> !through.contains(actor.host()) && !hasLeft(visit, actor.host()))
                .toList();
        for (Actor actor : Actor.without(entering, fallen)) {
            Optional.ofNullable(visit.active().get(actor.host()))
                    .ifPresent(sure -> before.merge(actor.host(), sure, Boolean::logicalOr));
        }
        return Actor.without(actors, fallen);
    }

    void note(HostResult result) {
        if (result.status() != Status.SKIPPED) {
            noteWork(result.host(), result.status() != Status.DECIDED_AT_APPLY);
        }
    }

    void noteWork(String host, boolean sure) {
        if (!visits.isEmpty()) {
            visits.get(visits.size() - 1).active().merge(host, sure, Boolean::logicalOr);
        }
    }

    /** The host does nothing more in the innermost role. */
    void leave(Actor actor) {
        if (!visits.isEmpty()) {
            visits.get(visits.size() - 1).left().put(actor.host(), actor.undecided());
        }
    }

    boolean hasLeft(String host) {
        return !visits.isEmpty() && hasLeft(visits.get(visits.size() - 1), host);
    }

    Optional<Undecided> mayHaveLeft(String host) {
        return visits.stream()
                .flatMap(visit -> visit.left().getOrDefault(host, Optional.empty()).stream())
                .findFirst();
    }

    private static boolean hasLeft(Visit visit, String host) {
        return Optional.empty().equals(visit.left().get(host));
    }
}
