package org.woolyprovision.engine.run;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.playbook.Block;
import org.woolyprovision.engine.playbook.BlockGuard;
import org.woolyprovision.engine.playbook.Include;
import org.woolyprovision.engine.playbook.Keywords;
import org.woolyprovision.engine.playbook.Meta;
import org.woolyprovision.engine.playbook.Step;
import org.woolyprovision.engine.playbook.Task;
import org.woolyprovision.engine.variables.Undecided;

/** Takes hosts through lists of steps, blocks and roles. Each method returns the hosts that came through. */
final class Flow {
    private final PlayState play;
    private final Coordinator coordinator;

    Flow(PlayState play) {
        this.play = play;
        this.coordinator = new Coordinator(play);
    }

    List<Actor> steps(List<Step> steps, List<Actor> actors, Surroundings within) {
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

    private List<Actor> step(Step step, List<Actor> actors, Surroundings within) {
        if (step instanceof Block block) {
            if (block.role().isPresent()) {
                return play.roles.through(block.role().get(), actors, hosts -> steps(block.steps(), hosts, within));
            }
            return block.guard().isPresent() ? guarded(block, actors, within) : block(block, actors, within);
        }
        if (within.handling().isEmpty() && !play.run.tags.selects(Steps.keywords(step))) {
            return actors;
        }
        if (step instanceof Task task) {
            return task.keywords().variables().containsKey(Task.ONLY_WITHOUT_FACTS)
                    ? gatherOnce(task, actors, within)
                    : task(task, actors, within);
        }
        return step instanceof Include include
                ? new IncludeRun(play, include, within).run(actors, this)
                : new MetaRun(play, (Meta) step, within).run(actors);
    }

    private List<Actor> gatherOnce(Task task, List<Actor> actors, Surroundings within) {
        List<Actor> lacking = actors.stream()
                .filter(actor -> !play.run.variables.hasFacts(actor.host()))
                .toList();
        return lacking.isEmpty() ? actors : Actor.without(actors, Actor.without(lacking, task(task, lacking, within)));
    }

    private List<Actor> task(Task task, List<Actor> actors, Surroundings within) {
        int first = play.run.nextTaskNumber();
        List<Actor> through = within.handling()
                .map(handling ->
                        coordinator.run(task, handling.handler(), actors, within.rescuable(), handling.leftOver()))
                .orElseGet(() -> coordinator.run(task, actors, within.rescuable()))
                .through();
        play.run.resultsSince(first).forEach(play.roles::note);
        if (through.size() < actors.size()) {
            Actor.without(actors, through).forEach(actor -> play.describeFailure(actor, task));
        }
        return through;
    }

    private List<Actor> guarded(Block block, List<Actor> actors, Surroundings within) {
        if (!play.guarded) {
            return new GuardedBlock(play, block, within.rescuable(), hosts -> block(block, hosts, within)).run(actors);
        }
        BlockGuard guard = block.guard().orElseThrow();
        RuntimeException fault =
                new InputException("a guarded block includes another", "put the two blocks side by side");
        return coordinator.pass(
                "Set up the guard",
                guard.source(),
                Keywords.NONE,
                actors,
                actors.stream().collect(Collectors.toMap(Actor::host, actor -> fault)),
                false);
    }

    private List<Actor> block(Block block, List<Actor> actors, Surroundings within) {
        boolean hasRescue = !block.rescue().isEmpty();
        List<Actor> through =
                new ArrayList<>(steps(block.steps(), actors, hasRescue ? within.awaitedByRescue() : within));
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
        List<Actor> cleaned = steps(block.always(), actors, within.always());
        return Actor.among(cleaned, through);
    }
}
