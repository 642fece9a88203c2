package org.woolyprovision.engine.run;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.playbook.Keywords;
import org.woolyprovision.engine.playbook.Meta;
import org.woolyprovision.engine.variables.Learned;

/** Carries out a {@code meta} step. */
record MetaRun(PlayState play, Meta meta, Surroundings within) {

    /** Returns the hosts that came through. */
    List<Actor> run(List<Actor> actors) {
        // As in Ansible, the first host decides what concerns all, and two actions take no condition.
        List<Actor> asked = switch (meta.action()) {
            case END_PLAY, END_BATCH, CLEAR_FACTS, CLEAR_HOST_ERRORS -> actors.subList(0, 1);
            case NOOP, RESET_CONNECTION -> List.of();
            case FLUSH_HANDLERS, END_HOST, END_ROLE -> actors;
        };
        List<Turns> going = Turns.of(play, "meta", meta.source(), meta.keywords(), Optional.empty(), asked, within);
        List<Actor> all = Turns.left(actors, asked, going);
        List<Actor> chosen =
                going.stream().flatMap(each -> each.turns().stream()).toList();
        switch (meta.action()) {
            case NOOP -> {}
            case FLUSH_HANDLERS -> {
                if (within.handling().isPresent()) {
                    return refuse(all);
                }
                return Actor.without(
                        all, Actor.without(chosen, new HandlerFlush(play, chosen, within.rescuable(), false).once()));
            }
            case END_HOST -> play.end(chosen);
            case END_ROLE -> chosen.forEach(play.roles::leave);
            case END_BATCH -> chosen.forEach(this::endBatch);
            case END_PLAY ->
                chosen.forEach(first -> {
                    endBatch(first);
                    play.ender = Optional.of(first);
                });
            case CLEAR_FACTS -> chosen.forEach(this::clearFacts);
            case CLEAR_HOST_ERRORS ->
                chosen.stream().filter(first -> first.undecided().isEmpty()).forEach(first -> play.clearErrors());
            case RESET_CONNECTION -> reconnect(all);
        }
        return all;
    }

    private void endBatch(Actor first) {
        play.end(play.started().stream()
                .map(host -> new Actor(host, Map.of(), first.undecided()))
                .toList());
    }

    private void clearFacts(Actor first) {
        for (String host : play.batch.hosts()) {
            Learned facts = play.run.variables.gathered(host);
            first.undecided().ifPresentOrElse(facts::doubtAll, facts::clear);
        }
    }

    private void reconnect(List<Actor> actors) {
        if (!play.run.predicts()) {
            actors.forEach(actor -> play.run.targets.reconnect(actor.host()));
        }
    }

    private List<Actor> refuse(List<Actor> actors) {
        RuntimeException fault =
                new InputException("a handler cannot flush the handlers", "move this step among the tasks");
        return new Coordinator(play)
                .pass(
                        "meta",
                        meta.source(),
                        Keywords.NONE,
                        actors,
                        actors.stream().collect(Collectors.toMap(Actor::host, actor -> fault)),
                        within.rescuable());
    }
}
