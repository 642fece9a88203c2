package org.woolyprovision.engine.run;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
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
    private final HandlerFlush handlers;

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
        this.handlers = new HandlerFlush(play, coordinator);
    }

    List<Actor> section(List<Step> steps, List<Actor> actors, boolean last) {
        List<Actor> through = steps(steps, actors, new Within(false, false));
        return play.run.stopped().isPresent() ? List.of() : handlers.flush(through, false, last);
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
            return block(block, actors, within);
        }
        if (!play.run.tags.selects(Steps.keywords(step))) {
            return actors;
        }
        if (step instanceof Task task) {
            return coordinator
                    .run(task, actors, within.rescuable(), Optional.empty())
                    .through();
        }
        return step instanceof Include include ? include(include, actors, within) : meta((Meta) step, actors, within);
    }

    private List<Actor> block(Block block, List<Actor> actors, Within within) {
        boolean hasRescue = !block.rescue().isEmpty();
        List<Actor> through = new ArrayList<>(
                steps(block.steps(), actors, new Within(within.rescuable() || hasRescue, within.cleaning())));
        if (hasRescue) {
            List<Actor> failed = without(actors, through);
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
        return inOrderOf(actors, without(through, without(actors, cleaned)));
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
            Set<String> fallen = hostsOf(without(taking, steps(include.steps(), taking, within)));
            going = going.stream()
                    .filter(each -> !fallen.contains(each.actor().host()))
                    .toList();
        }
    }

    private List<Actor> meta(Meta meta, List<Actor> actors, Within within) {
        List<Turns> going = turns("meta", meta.source(), meta.keywords(), Optional.empty(), actors, within);
        List<Actor> all = going.stream().map(Turns::actor).toList();
        List<Actor> chosen =
                going.stream().flatMap(each -> each.turns().stream()).toList();
        return switch (meta.action()) {
            case NOOP -> all;
            case FLUSH_HANDLERS -> without(all, without(chosen, handlers.flush(chosen, within.rescuable(), false)));
            case END_HOST -> {
                chosen.forEach(play::end);
                yield all;
            }
            case END_PLAY -> {
                // As in Ansible, the first host decides for all.
                if (!going.isEmpty() && !going.get(0).turns().isEmpty()) {
                    play.started()
                            .forEach(host -> play.end(
                                    new Actor(host, Map.of(), chosen.get(0).undecided())));
                }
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
        Map<String, RuntimeException> faults = new LinkedHashMap<>();
        for (Actor actor : actors) {
            Actor doubted = play.withDoubts(actor);
            try {
                going.add(new Turns(
                        actor, doubted.undecided().isPresent() ? List.of(doubted) : turns(actor, keywords, loop)));
            } catch (UnknownValueException e) {
                going.add(new Turns(actor, List.of(actor.doubted(new Undecided(String.valueOf(e.getMessage()))))));
            } catch (InputException e) {
                faults.put(actor.host(), e);
            }
        }
        coordinator.fail(name, source, faults, within.rescuable());
        return going;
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

    private static List<Actor> without(List<Actor> actors, List<Actor> others) {
        Set<String> hosts = hostsOf(others);
        return actors.stream().filter(actor -> !hosts.contains(actor.host())).toList();
    }

    private static List<Actor> inOrderOf(List<Actor> order, List<Actor> actors) {
        return without(order, without(order, actors));
    }

    private static Set<String> hostsOf(List<Actor> actors) {
        return actors.stream().map(Actor::host).collect(Collectors.toSet());
    }
}
