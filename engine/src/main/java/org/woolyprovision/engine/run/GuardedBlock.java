package org.woolyprovision.engine.run;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.expression.UndefinedException;
import org.woolyprovision.engine.expression.UnknownValueException;
import org.woolyprovision.engine.expression.Values;
import org.woolyprovision.engine.guard.GuardedHost;
import org.woolyprovision.engine.guard.Policy;
import org.woolyprovision.engine.guard.Rollout;
import org.woolyprovision.engine.host.Visibility;
import org.woolyprovision.engine.journal.Origin;
import org.woolyprovision.engine.journal.Step;
import org.woolyprovision.engine.module.BoundCall;
import org.woolyprovision.engine.module.SearchPath;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.engine.playbook.Block;
import org.woolyprovision.engine.playbook.BlockGuard;
import org.woolyprovision.engine.transport.UnreachableException;
import org.woolyprovision.engine.variables.Position;

/**
 * Takes hosts through a block that has a guard. All go in first, and each stops short of its first change, so a host
 * that needs none never meets the guard. The others start the block again when their turn comes.
 */
final class GuardedBlock {
    private static final String DEFERRED = "provision_deferred";

    private final PlayState play;
    private final RunState run;
    private final Block block;
    private final BlockGuard guard;
    private final boolean rescuable;
    private final UnaryOperator<List<Actor>> steps;
    private final Map<String, GuardedHost> guardedHosts = new HashMap<>();
    private final Map<String, Step.Guarded> records = new HashMap<>();
    /** The hosts for which the block's conditions hold. */
    private final Set<String> meant = new HashSet<>();

    private final Set<String> needed = new HashSet<>();

    /** {@code steps} runs the block, and returns the hosts that came through. */
    GuardedBlock(PlayState play, Block block, boolean rescuable, UnaryOperator<List<Actor>> steps) {
        this.play = play;
        this.run = play.run;
        this.block = block;
        this.guard = block.guard().orElseThrow();
        this.rescuable = rescuable;
        this.steps = steps;
    }

    List<Actor> run(List<Actor> given) {
        given.forEach(actor -> run.variables.set(actor.host()).set(DEFERRED, run.deferred.contains(actor.host())));
        if (!isSelected() && !play.isAskedFor()) {
            return given;
        }
        List<Actor> actors = prepare(given);
        Turnstile turnstile = new Turnstile(!run.predicts());
        List<Actor> sure = actors.stream()
                .filter(actor -> !run.predicts() && needed.contains(actor.host()))
                .toList();
        List<Actor> through = new ArrayList<>(pass(Actor.without(actors, sure), Optional.of(turnstile)));
        if (run.targets.isOffline() || actors.isEmpty() || isDrift(actors.get(0))) {
            return through;
        }
        Predicate<Actor> wants = actor -> turnstile.hasSeen(actor.host()) || needed.contains(actor.host());
        // With tags, the change that a host is held for may be one that this run does not look at.
        if (run.tags.selectsAll()) {
            List<Actor> content = through.stream()
                    .filter(wants.negate())
                    .filter(actor -> meant.contains(actor.host()))
                    .toList();
            run.holds.adopt(guardedHostsOf(content), run.predicts());
        }
        List<Actor> wanting =
                (run.predicts() ? through : actors).stream().filter(wants).toList();
        if (!guardedHostsOf(wanting).isEmpty()) {
            Rollout rollout = new Rollout(
                    run.holds, guardedHostsOf(wanting), guard.batches() ? Rollout.Pace.BATCHES : Rollout.Pace.AT_ONCE);
            if (run.predicts()) {
                rollout.preview().stream().filter(host -> run.inspector.binds()).forEach(this::noteDeferral);
            } else {
                Set<String> admitted = rollout.run(batch -> work(batch, wanting, through));
                wanting.stream()
                        .filter(actor -> !admitted.contains(actor.host()))
                        .forEach(actor -> {
                            noteDeferral(actor.host());
                            play.play.handlers().forEach(handler -> run.debts.take(actor.host(), handler));
                            through.add(actor);
                        });
            }
        }
        return Actor.among(actors, through);
    }

    private void noteDeferral(String host) {
        run.deferred.add(host);
        run.variables.set(host).set(DEFERRED, true);
    }

    private boolean isSelected() {
        return Steps.within(block.steps()).map(Steps::keywords).anyMatch(run.tags::selects);
    }

    // Jobs say nothing about drift.
    private boolean isDrift(Actor actor) {
        return play.settings(actor, guard.keywords()).scope().has(RunOptions.DRIFT_VARIABLE);
    }

    private List<GuardedHost> guardedHostsOf(List<Actor> actors) {
        return actors.stream()
                .flatMap(actor -> Stream.ofNullable(guardedHosts.get(actor.host())))
                .toList();
    }

    /** Returns the hosts whose guard has no fault. */
    private List<Actor> prepare(List<Actor> actors) {
        Map<String, RuntimeException> faults = new HashMap<>();
        for (Actor actor : actors) {
            try {
                prepare(actor);
            } catch (UnknownValueException | InputException e) {
                // What a host may never reach can need a value that it never got.
                boolean excused = e instanceof UnknownValueException
                        ? run.predicts()
                        : e instanceof UndefinedException
                                && play.withDoubts(actor).undecided().isPresent();
                if (!excused) {
                    faults.put(actor.host(), e);
                }
            }
        }
        return new Coordinator(play)
                .pass("Set up the guard", guard.source(), guard.keywords(), actors, faults, rescuable);
    }

    private void prepare(Actor actor) {
        String host = actor.host();
        Position position = play.position(actor, guard.keywords());
        StepSettings settings = play.settings(actor, guard.keywords());
        Scope scope = settings.scope();
        Policy policy = Policy.read(guard.settings(), scope);
        BoundCall call;
        try {
            call = guard.call().bind(scope, new SearchPath(List.of()));
        } catch (UndefinedException e) {
            if (settings.conditionsHold()) {
                throw e;
            }
            return;
        }
        if (isSelected() && settings.conditionsHold()) {
            meant.add(host);
            if (flag("needed", guard.needed(), scope)) {
                needed.add(host);
            }
        }
        Origin origin = new Origin(
                play.number,
                play.name,
                run.nextTaskNumber(),
                "Take the guard",
                guard.source().withoutText(),
                host,
                false,
                false);
        boolean keep = flag("keep", guard.keep(), scope);
        run.targets
                .session(host, play.play, run.variables.connectionScope(host, position), settings)
                .ifPresent(session ->
                        guardedHosts.put(host, new GuardedHost(host, session, List.of(call), origin, policy, keep)));
        records.put(
                host,
                new Step.Guarded(
                        new Step.Call(guard.call().module(), guard.call().toJson(scope), Map.of(), false),
                        guard.settings(),
                        false));
    }

    private static boolean flag(String name, Object raw, Scope scope) {
        return StepSettings.truth(name, Values.text(Values.resolve(raw, scope)));
    }

    private Set<String> work(List<GuardedHost> batch, List<Actor> wanting, List<Actor> through) {
        Set<String> hosts = batch.stream().map(GuardedHost::host).collect(Collectors.toSet());
        List<Actor> actors =
                wanting.stream().filter(actor -> hosts.contains(actor.host())).toList();
        Map<String, RuntimeException> faults = new ConcurrentHashMap<>();
        run.workers.each(batch, guardedHost -> {
            try {
                guardedHost
                        .session()
                        .note(
                                guardedHost.origin(),
                                Visibility.FULL,
                                Objects.requireNonNull(records.get(guardedHost.host())));
            } catch (TaskFailure | UnreachableException e) {
                faults.put(guardedHost.host(), e);
            }
        });
        List<Actor> passed = pass(
                new Coordinator(play)
                        .pass("Keep the journal", guard.source(), guard.keywords(), actors, faults, rescuable),
                Optional.empty());
        through.addAll(passed);
        // A run that has stopped lets hosts through with their steps half done.
        Actor.hostsOf(passed).forEach(run.isStopped() ? host -> run.holds.doubt(host, false) : run.holds::trust);
        return Actor.without(actors, passed).stream()
                .filter(actor -> !play.isGone(actor) || run.isOut(actor.host()))
                .map(Actor::host)
                .collect(Collectors.toSet());
    }

    /** The handlers belong to the block, and so do those that earlier runs left owed. */
    private List<Actor> pass(List<Actor> actors, Optional<Turnstile> turnstile) {
        play.turnstile = turnstile;
        play.guarded = true;
        try {
            List<Actor> through = steps.apply(actors);
            return Actor.among(through, new HandlerFlush(play, through, rescuable, false).last());
        } finally {
            play.turnstile = Optional.empty();
            play.guarded = false;
        }
    }
}
