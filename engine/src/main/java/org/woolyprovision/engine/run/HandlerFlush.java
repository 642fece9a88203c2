package org.woolyprovision.engine.run;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.engine.playbook.Handler;
import org.woolyprovision.engine.run.Debts.Due;
import org.woolyprovision.engine.transport.UnreachableException;
import org.woolyprovision.engine.variables.Position;
import org.woolyprovision.engine.variables.Undecided;

/** Runs the handlers that are due, in the order in which they are written, each at most once on a host. */
final class HandlerFlush {
    private static final Undecided PERHAPS =
            new Undecided("it runs if a task that a dry run cannot judge makes a change");

    private final PlayState play;
    private final Coordinator coordinator;
    private final Debts debts;
    private final boolean askedFor;

    HandlerFlush(PlayState play, Coordinator coordinator) {
        this.play = play;
        this.coordinator = coordinator;
        this.debts = play.run.debts;
        this.askedFor = play.run.tags.asksFor(play.play);
    }

    /** Returns the hosts that came through. The play's {@code last} flush also takes all that earlier runs left owed. */
    List<Actor> flush(List<Actor> actors, boolean rescuable, boolean last) {
        Set<String> fallen = new HashSet<>();
        Map<String, Set<String>> ran = new HashMap<>();
        boolean again = true;
        while (again) {
            again = false;
            for (Handler handler : play.play.handlers()) {
                Set<String> already = ran.computeIfAbsent(handler.qualifiedName(), name -> new HashSet<>());
                List<Actor> candidates = actors.stream()
                        .filter(actor -> !fallen.contains(actor.host())
                                && !already.contains(actor.host())
                                && !play.isGone(actor))
                        .toList();
                if (play.run.stopped().isEmpty() && !isShadowed(handler)) {
                    List<Actor> took = run(handler, candidates, rescuable, last && askedFor, fallen);
                    took.forEach(actor -> already.add(actor.host()));
                    again |= !took.isEmpty();
                }
            }
        }
        return actors.stream().filter(actor -> !fallen.contains(actor.host())).toList();
    }

    private List<Actor> run(
            Handler handler, List<Actor> candidates, boolean rescuable, boolean last, Set<String> fallen) {
        Map<String, Due> due = new ConcurrentHashMap<>();
        withJournals(
                handler,
                candidates,
                rescuable,
                fallen,
                (actor, position) -> due.put(actor.host(), debts.due(actor.host(), handler, position, last)));
        List<Actor> taking = candidates.stream()
                .filter(actor -> due.getOrDefault(actor.host(), Due.NO) != Due.NO)
                .map(actor -> due.get(actor.host()) == Due.PERHAPS ? actor.doubted(PERHAPS) : actor)
                .toList();
        if (taking.isEmpty()) {
            return taking;
        }
        taking.forEach(actor -> debts.take(actor.host(), handler));
        Set<String> leftOver = due.keySet().stream()
                .filter(host -> due.get(host) == Due.LEFT_OVER)
                .collect(Collectors.toSet());
        Coordinator.Passage passage = coordinator.run(handler.task(), taking, rescuable, Optional.of(leftOver));
        Set<Actor> through = Set.copyOf(passage.through());
        taking.stream().filter(actor -> !through.contains(actor)).forEach(actor -> fallen.add(actor.host()));
        withJournals(
                handler,
                passage.finished(),
                rescuable,
                fallen,
                (actor, position) -> debts.settle(actor.host(), handler, position));
        return taking;
    }

    private void withJournals(
            Handler handler,
            List<Actor> actors,
            boolean rescuable,
            Set<String> fallen,
            BiConsumer<Actor, Position> work) {
        List<Optional<RuntimeException>> outcomes = play.run.workers.map(actors, actor -> {
            try {
                work.accept(actor, play.position(actor, handler.task().keywords()));
                return Optional.empty();
            } catch (InputException | TaskFailure | UnreachableException e) {
                return Optional.of(e);
            }
        });
        Map<String, RuntimeException> faults = new LinkedHashMap<>();
        for (int i = 0; i < actors.size(); i++) {
            String host = actors.get(i).host();
            outcomes.get(i).ifPresent(fault -> faults.put(host, fault));
        }
        fallen.addAll(faults.keySet());
        coordinator.fail("Look up the handlers that are owed", handler.task().source(), faults, rescuable);
    }

    // As in Ansible, of two handlers with one name only the later can be reached.
    private boolean isShadowed(Handler handler) {
        List<Handler> all = play.play.handlers();
        return all.subList(all.indexOf(handler) + 1, all.size()).stream()
                .anyMatch(later -> later.qualifiedName().equals(handler.qualifiedName()));
    }
}
