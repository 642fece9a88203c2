package org.woolyprovision.engine.run;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.expression.Expression;
import org.woolyprovision.engine.expression.UnknownValueException;
import org.woolyprovision.engine.playbook.Keywords;
import org.woolyprovision.engine.playbook.Loop;
import org.woolyprovision.engine.variables.Undecided;

/** What the {@code when} and the loop of an include or a {@code meta} step came to for a host: the actor for each turn. */
record Turns(Actor actor, List<Actor> turns) {

    /** A host for which they have a fault is reported, and left out if it fails. */
    static List<Turns> of(
            PlayState play,
            String name,
            SourceRange source,
            Keywords keywords,
            Optional<Loop> loop,
            List<Actor> actors,
            Surroundings within) {
        List<Turns> going = new ArrayList<>();
        Map<String, RuntimeException> faults = new HashMap<>();
        for (Actor given : actors) {
            Actor actor = play.withDoubts(given);
            List<Actor> turns;
            try {
                turns = turns(play, actor, keywords, loop);
            } catch (InputException | UnknownValueException e) {
                // A step that the host may never reach has no fault yet. A rehearsal goes on past one.
                boolean isFault =
                        e instanceof InputException && actor.undecided().isEmpty();
                if (isFault) {
                    faults.put(actor.host(), e);
                }
                Undecided why = new Undecided(String.valueOf(e.getMessage()));
                Map<String, @Nullable Object> item = new HashMap<>();
                loop.ifPresent(own -> item.put(own.control().variable().toString(), why));
                turns = isFault && !play.run.targets.isOffline()
                        ? List.of()
                        : List.of(actor.doubted(why).with(item));
            }
            going.add(new Turns(given, turns));
        }
        Set<String> through =
                Actor.hostsOf(new Coordinator(play).pass(name, source, keywords, actors, faults, within.rescuable()));
        return going.stream()
                .filter(each -> through.contains(each.actor().host()))
                .toList();
    }

    private static List<Actor> turns(PlayState play, Actor actor, Keywords keywords, Optional<Loop> loop) {
        if (loop.isEmpty()) {
            return play.settings(actor, keywords).conditionsHold() ? List.of(actor) : List.of();
        }
        List<Actor> turns = new ArrayList<>();
        List<Expression> breakWhen = loop.get().control().breakWhen();
        for (Item item : Item.of(loop.get(), play.settings(actor, keywords))) {
            Actor turn = actor.with(item.variables());
            StepSettings settings = play.settings(turn, keywords);
            if (settings.conditionsHold()) {
                turns.add(turn);
            }
            if (!breakWhen.isEmpty() && breakWhen.stream().allMatch(condition -> condition.test(settings.scope()))) {
                break;
            }
        }
        return turns;
    }

    /** Those of {@code all} that were not {@code asked}, or that are still {@code going}. */
    static List<Actor> left(List<Actor> all, List<Actor> asked, List<Turns> going) {
        return Actor.without(
                all, Actor.without(asked, going.stream().map(Turns::actor).toList()));
    }
}
