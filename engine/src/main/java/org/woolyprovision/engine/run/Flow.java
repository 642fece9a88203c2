package org.woolyprovision.engine.run;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.expression.UnknownValueException;
import org.woolyprovision.engine.playbook.Block;
import org.woolyprovision.engine.playbook.Include;
import org.woolyprovision.engine.playbook.Keywords;
import org.woolyprovision.engine.playbook.Loop;
import org.woolyprovision.engine.playbook.Meta;
import org.woolyprovision.engine.playbook.Step;
import org.woolyprovision.engine.playbook.Task;
import org.woolyprovision.engine.variables.Undecided;

/** Takes hosts through blocks, includes and {@code meta} steps. Each method returns the hosts that came through. */
final class Flow {
    private final PlayState play;
    private final Coordinator coordinator;

    /**
     * @param rescuable whether a {@code rescue} awaits a host that fails here
     * @param cleaning inside an {@code always}, which runs even after the run has been stopped
     */
    private record Within(boolean rescuable, boolean cleaning) {}

    /** What a step's own {@code when} and loop came to for a host: the actor for each turn. */
    private record Turns(Actor actor, List<Actor> turns) {}

    Flow(PlayState play) {
        this.play = play;
        this.coordinator = new Coordinator(play);
    }

    List<Actor> section(List<Step> steps, List<Actor> actors, Function<HandlerFlush, List<Actor>> flush) {
        List<Actor> through = steps(steps, actors, new Within(false, false));
        return flush.apply(new HandlerFlush(play, through, false));
    }

    private List<Actor> steps(List<Step> steps, List<Actor> actors, Within within) {
        List<Actor> going = actors;
        for (Step step : steps) {
            going = going.stream().filter(actor -> !play.isGone(actor)).toList();
            if (going.isEmpty() || (play.run.stopped().isPresent() && !within.cleaning())) {
                break;
            }
            going = step(step, going, within);
        }
        return going.stream().filter(actor -> !play.isGone(actor)).toList();
    }

    private List<Actor> step(Step step, List<Actor> actors, Within within) {
        if (step instanceof Block block) {
            return block.guard().isPresent()
                    ? new GuardedBlock(play, block, within.rescuable(), hosts -> block(block, hosts, within))
                            .run(actors)
                    : block(block, actors, within);
        }
        if (!play.run.tags.selects(Steps.keywords(step))) {
            return actors;
        }
        if (step instanceof Task task) {
            return coordinator.run(task, actors, within.rescuable()).through();
        }
        return step instanceof Include include ? include(include, actors, within) : meta((Meta) step, actors, within);
    }

    private List<Actor> block(Block block, List<Actor> actors, Within within) {
        boolean hasRescue = !block.rescue().isEmpty();
        List<Actor> through = new ArrayList<>(
                steps(block.steps(), actors, new Within(within.rescuable() || hasRescue, within.cleaning())));
        if (hasRescue) {
            List<Actor> failed = Actor.without(actors, through);
            failed.forEach(actor -> play.publishFailure(actor.host()));
            if (play.run.targets.isOffline()) {
                // Any host might yet fail, so whatever the rescue sets might be set.
                Undecided why = new Undecided("it depends on whether the block fails");
                steps(
                        block.rescue(),
                        through.stream().map(actor -> actor.doubted(why)).toList(),
                        within);
            }
            through.addAll(steps(block.rescue(), failed, within));
        }
        List<Actor> cleaned = steps(block.always(), actors, new Within(within.rescuable(), true));
        return Actor.among(cleaned, through);
    }

    private List<Actor> include(Include include, List<Actor> actors, Within within) {
        String name = PlayState.label(
                include.name(), play.settings(actors.get(0), include.keywords()).scope());
        List<Turns> going = turns(name, include.source(), include.keywords(), include.loop(), actors, within);
        for (int turn = 0; ; turn++) {
            int index = turn;
            List<Actor> taking = going.stream()
                    .filter(each -> index < each.turns().size())
                    .map(each -> each.turns().get(index))
                    .toList();
            if (taking.isEmpty()) {
                return going.stream().map(Turns::actor).toList();
            }
            Set<String> fallen = Actor.hostsOf(Actor.without(taking, steps(include.steps(), taking, within)));
            going = going.stream()
                    .filter(each -> !fallen.contains(each.actor().host()))
                    .toList();
        }
    }

    private List<Actor> meta(Meta meta, List<Actor> actors, Within within) {
        // As in Ansible, the first host decides for all whether the play ends.
        List<Actor> asked = meta.action() == Meta.Action.END_PLAY ? actors.subList(0, 1) : actors;
        List<Turns> going = turns("meta", meta.source(), meta.keywords(), Optional.empty(), asked, within);
        List<Actor> all = Actor.without(
                actors, Actor.without(asked, going.stream().map(Turns::actor).toList()));
        List<Actor> chosen =
                going.stream().flatMap(each -> each.turns().stream()).toList();
        return switch (meta.action()) {
            case NOOP -> all;
            case FLUSH_HANDLERS ->
                Actor.without(all, Actor.without(chosen, new HandlerFlush(play, chosen, within.rescuable()).once()));
            case END_HOST -> {
                play.end(chosen);
                yield all;
            }
            case END_PLAY -> {
                chosen.forEach(first -> play.end(play.started().stream()
                        .map(host -> new Actor(host, Map.of(), first.undecided()))
                        .toList()));
                yield all;
            }
        };
    }

    private List<Turns> turns(
            String name,
            SourceRange source,
            Keywords keywords,
            Optional<Loop> loop,
            List<Actor> actors,
            Within within) {
        List<Turns> going = new ArrayList<>();
        Map<String, RuntimeException> faults = new HashMap<>();
        for (Actor given : actors) {
            Actor actor = play.withDoubts(given);
            List<Actor> turns;
            try {
                turns = turns(actor, keywords, loop);
            } catch (InputException | UnknownValueException e) {
                // A step that the host may never reach has no fault yet. A rehearsal goes on past one.
                boolean isFault =
                        e instanceof InputException && actor.undecided().isEmpty();
                if (isFault) {
                    faults.put(actor.host(), e);
                }
                turns = isFault && !play.run.targets.isOffline()
                        ? List.of()
                        : List.of(actor.doubted(new Undecided(String.valueOf(e.getMessage()))));
            }
            going.add(new Turns(given, turns));
        }
        Set<String> through =
                Actor.hostsOf(coordinator.pass(name, source, keywords, actors, faults, within.rescuable()));
        return going.stream()
                .filter(each -> through.contains(each.actor().host()))
                .toList();
    }

    private List<Actor> turns(Actor actor, Keywords keywords, Optional<Loop> loop) {
        List<Actor> turns = loop.isPresent()
                ? Item.of(loop.get(), play.settings(actor, keywords)).stream()
                        .map(item -> actor.with(item.variables()))
                        .toList()
                : List.of(actor);
        return turns.stream()
                .filter(turn -> play.settings(turn, keywords).conditionsHold())
                .toList();
    }
}
