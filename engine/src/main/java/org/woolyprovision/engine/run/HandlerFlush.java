package org.woolyprovision.engine.run;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.woolyprovision.engine.playbook.Handler;
import org.woolyprovision.engine.playbook.Keywords;
import org.woolyprovision.engine.playbook.Meta;
import org.woolyprovision.engine.playbook.Task;
import org.woolyprovision.engine.report.HostResult;
import org.woolyprovision.engine.report.Status;
import org.woolyprovision.engine.variables.Position;
import org.woolyprovision.engine.variables.Undecided;

/** Runs the handlers that are due, in the order in which they are written, each at most once on a host. */
final class HandlerFlush {
    private static final Undecided PERHAPS =
            new Undecided("it runs if a task that a dry run cannot judge makes a change");

    private final PlayState play;
    private final Coordinator coordinator;
    private final Debts debts;
    private final boolean rescuable;
    private final boolean forced;
    private final Map<String, Set<String>> ran = new HashMap<>();
    private List<Actor> going;

    /** If {@code forced}, the handlers run although the run has been stopped by a failure. */
    HandlerFlush(PlayState play, List<Actor> actors, boolean rescuable, boolean forced) {
        this.forced = forced;
        this.play = play;
        this.coordinator = new Coordinator(play);
        this.debts = play.run.debts;
        this.rescuable = rescuable;
        this.going = actors.stream().map(Actor::outsideLoops).toList();
    }

    /** Returns the hosts that came through. A handler that notifies an earlier one leaves it to the next flush. */
    List<Actor> once() {
        pass(false);
        return going;
    }

    /** Also takes all that earlier runs left owed, so that each host's debts keep their order among the others' handlers. */
    List<Actor> afterTheLastTask() {
        pass(true);
        return going;
    }

    /** The play's last flush has no next one, and also takes all that earlier runs left owed. */
    List<Actor> last() {
        boolean again = true;
        while (again) {
            again = pass(true);
        }
        return going;
    }

    private boolean pass(boolean last) {
        boolean any = false;
        for (Handler handler : play.play.handlers()) {
            any |= !isStopped() && run(handler, last);
        }
        return any;
    }

    private boolean isStopped() {
        return forced ? play.run.wasInterrupted() : play.run.isStopped();
    }

    private boolean run(Handler handler, boolean last) {
        boolean lastChance = last && play.isAskedFor() && !play.run.isStopped();
        Set<String> already = ran.computeIfAbsent(play.run.handlers.key(handler), name -> new HashSet<>());
        Set<String> leftOver = ConcurrentHashMap.newKeySet();
        withJournals(
                handler,
                host -> debts.mayBeLeftOver(host, handler, lastChance && !play.run.isOut(host)),
                (host, position) -> {
                    if (debts.isOwed(host, handler, position)) {
                        leftOver.add(host);
                    }
                });
        List<Actor> taking = new ArrayList<>();
        for (Actor actor : going) {
            boolean surely = leftOver.contains(actor.host()) || debts.isNotified(actor.host(), handler, last);
            if ((surely || debts.isPerhapsNotified(actor.host(), handler)) && already.add(actor.host())) {
                taking.add((surely ? actor : actor.doubted(PERHAPS)).with(handler.loopVariables()));
            }
        }
        if (taking.isEmpty() || isStopped()) {
            return false;
        }
        taking.forEach(actor -> debts.begin(actor.host(), handler));
        Coordinator.Passage passage = carryOut(handler, taking, leftOver);
        taking.stream().map(Actor::host).filter(play::isParked).forEach(host -> debts.giveBack(host, handler));
        withJournals(
                handler,
                Actor.hostsOf(passage.finished())::contains,
                (host, position) -> debts.settle(host, handler, position));
        going = Actor.without(going, Actor.without(taking, passage.through())).stream()
                .filter(actor -> !play.isGone(actor))
                .toList();
        return true;
    }

    private Coordinator.Passage carryOut(Handler handler, List<Actor> taking, Set<String> leftOver) {
        if (handler.step() instanceof Task task) {
            return coordinator.run(task, handler, taking, rescuable, leftOver);
        }
        int first = play.run.nextTaskNumber();
        Surroundings within = new Surroundings(
                rescuable, forced, Optional.of(new Surroundings.Handling(handler, leftOver)), Set.of());
        List<Actor> through = new Flow(play).steps(List.of(handler.step()), taking, within);
        if (handler.step() instanceof Meta) {
            return new Coordinator.Passage(
                    through,
                    taking.stream()
                            .filter(actor -> !play.run.isOut(actor.host()))
                            .toList());
        }
        Set<String> deferred = play.run
                .resultsSince(first)
                .filter(result -> result.status() == Status.DEFERRED)
                .map(HostResult::host)
                .collect(Collectors.toSet());
        return new Coordinator.Passage(
                through,
                through.stream()
                        .filter(actor -> !deferred.contains(actor.host()) && !isStopped())
                        .toList());
    }

    private void withJournals(Handler handler, Predicate<String> hosts, BiConsumer<String, Position> work) {
        Keywords keywords = handler.keywords();
        Map<String, RuntimeException> faults = new ConcurrentHashMap<>();
        play.run.workers.each(
                going.stream().filter(actor -> hosts.test(actor.host())).toList(), actor -> {
                    try {
                        work.accept(actor.host(), play.position(actor, keywords));
                    } catch (RuntimeException e) {
                        faults.put(actor.host(), e);
                    }
                });
        going = coordinator.pass(
                "Keep track of the handlers that are owed", handler.source(), keywords, going, faults, rescuable);
    }
}
