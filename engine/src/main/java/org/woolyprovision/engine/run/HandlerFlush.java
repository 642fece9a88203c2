package org.woolyprovision.engine.run;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.woolyprovision.engine.playbook.Handler;
import org.woolyprovision.engine.playbook.Keywords;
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
    private final Map<String, Set<String>> ran = new HashMap<>();
    private List<Actor> going;

    HandlerFlush(PlayState play, List<Actor> actors, boolean rescuable) {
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
            any |= play.run.stopped().isEmpty() && run(handler, last);
        }
        return any;
    }

    private boolean run(Handler handler, boolean last) {
        boolean lastChance = last && play.isAskedFor();
        Set<String> already = ran.computeIfAbsent(handler.qualifiedName(), name -> new HashSet<>());
        Set<String> leftOver = ConcurrentHashMap.newKeySet();
        withJournals(handler, host -> debts.mayBeLeftOver(host, handler, lastChance), (host, position) -> {
            if (debts.isOwed(host, handler, position)) {
                leftOver.add(host);
            }
        });
        List<Actor> taking = new ArrayList<>();
        for (Actor actor : going) {
            boolean surely = leftOver.contains(actor.host()) || debts.isNotified(actor.host(), handler, last);
            if ((surely || debts.isPerhapsNotified(actor.host(), handler)) && already.add(actor.host())) {
                taking.add(surely ? actor : actor.doubted(PERHAPS));
            }
        }
        if (taking.isEmpty() || play.run.stopped().isPresent()) {
            return false;
        }
        taking.forEach(actor -> debts.begin(actor.host(), handler));
        Coordinator.Passage passage = coordinator.run(handler, taking, rescuable, leftOver);
        taking.stream().map(Actor::host).filter(play::isParked).forEach(host -> debts.giveBack(host, handler));
        going = Actor.without(going, Actor.without(taking, passage.through()));
        withJournals(
                handler,
                Actor.hostsOf(passage.finished())::contains,
                (host, position) -> debts.settle(host, handler, position));
        return true;
    }

    private void withJournals(Handler handler, Predicate<String> hosts, BiConsumer<String, Position> work) {
        Keywords keywords = handler.task().keywords();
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
                "Keep track of the handlers that are owed",
                handler.task().source(),
                keywords,
                going,
                faults,
                rescuable);
    }
}
