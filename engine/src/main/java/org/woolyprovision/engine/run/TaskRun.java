package org.woolyprovision.engine.run;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Expression;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.expression.UndefinedException;
import org.woolyprovision.engine.expression.UnknownValueException;
import org.woolyprovision.engine.expression.Values;
import org.woolyprovision.engine.lookup.Foresight;
import org.woolyprovision.engine.playbook.Loop;
import org.woolyprovision.engine.playbook.Task;
import org.woolyprovision.engine.report.Status;
import org.woolyprovision.engine.variables.Position;
import org.woolyprovision.engine.variables.Undecided;

/** One task on one host, with every item of its loop. Runs on a worker, and publishes nothing itself. */
final class TaskRun {
    private final PlayState play;
    private final Task task;
    private final HostTask hostTask;
    private final Actor actor;
    private final Position position;
    private final Notifications notifications;
    private final Optional<DelegatedFacts> delegated;

    TaskRun(PlayState play, HostTask hostTask, Actor actor) {
        this.play = play;
        this.task = hostTask.task();
        this.hostTask = hostTask;
        this.actor = actor;
        this.position = play.position(actor, task.keywords());
        this.notifications = new Notifications(play, task, actor.host(), position);
        this.delegated = DelegatedFacts.mayApply(task) ? Optional.of(new DelegatedFacts()) : Optional.empty();
    }

    StepOutcome run() {
        StepOutcome done;
        if (actor.undecided().isPresent()) {
            done = single(explain(
                    whole(), new UnknownValueException(actor.undecided().get().reason())));
        } else {
            try {
                done = task.loop().map(this::loop).orElseGet(() -> single(attempt(whole())));
            } catch (Turnstile.Parked parked) {
                return StepOutcome.of(Optional.empty());
            }
        }
        try {
            notifications.conclude(done.attempts());
            return done;
        } catch (RuntimeException e) {
            return done.plus(whole().explain(e));
        }
    }

    /** For a host whose turn comes after Ctrl-C. */
    StepOutcome leaveOut() {
        return single(whole().interrupted());
    }

    private StepOutcome single(Attempt attempt) {
        return new StepOutcome(List.of(attempt), position.unpublished(), attempt.registered(), delegated);
    }

    private Attempt attempt(ModuleRun call) {
        Attempt attempt = call.attempt();
        delegated.ifPresent(call::handOver);
        return attempt;
    }

    private Attempt explain(ModuleRun call, RuntimeException fault) {
        Attempt attempt = call.explain(fault);
        delegated.ifPresent(call::handOver);
        return attempt;
    }

    private StepOutcome loop(Loop loop) {
        List<Item> items;
        Duration pause;
        try {
            items = Item.all(loop, scope(position));
            pause = items.isEmpty()
                    ? Duration.ZERO
                    : StepSettings.resolved(loop.control().pause(), scope(position))
                            .map(value -> StepSettings.seconds("pause", value))
                            .orElse(Duration.ZERO);
        } catch (UndefinedException | UnknownValueException e) {
            return single(skipDespite(loop, e).orElseGet(() -> explain(whole(), e)));
        } catch (RuntimeException e) {
            return single(explain(whole(), e));
        }
        if (items.isEmpty()) {
            return single(whole().withoutItems());
        }
        List<Attempt> attempts = turns(loop, items, play.run.predicts() ? Duration.ZERO : pause);
        return new StepOutcome(attempts, position.unpublished(), Attempt.ofLoop(attempts), delegated);
    }

    /** A task that its condition turns off may loop over something undefined, or over what a dry run does not know. */
    private Optional<Attempt> skipDespite(Loop loop, RuntimeException fault) {
        try {
            if (fault instanceof UndefinedException) {
                return new StepSettings(task.keywords(), scope(position))
                        .unmet()
                        .map(whole()::skipped);
            }
            Undecided why = new Undecided(String.valueOf(fault.getMessage()));
            Map<String, @Nullable Object> unknown = new HashMap<>();
            Item.names(loop, scope(position)).forEach(name -> unknown.put(name, why));
            return new StepSettings(task.keywords(), scope(position.withLoopVariables(unknown)))
                    .unmet()
                    .map(whole()::skipped)
                    .map(skip -> new Attempt(
                            skip.result(),
                            Map.of("changed", false, "skipped", true, "failed", false),
                            Optional.of(why)));
        } catch (InputException | UnknownValueException e) {
            return Optional.empty();
        }
    }

    private List<Attempt> turns(Loop loop, List<Item> items, Duration pause) {
        boolean cleaningUp = play.run.wasInterrupted();
        List<Attempt> attempts = new ArrayList<>();
        Optional<UnknownValueException> mayHaveEnded = Optional.empty();
        for (Item item : items) {
            Position at = position.withLoopVariables(item.variables());
            ModuleRun call = moduleRun(at, Optional.of(label(loop, item, at)));
            if (!attempts.isEmpty() && !pause.isZero() && !Pause.of(pause, play.run, cleaningUp)) {
                attempts.add(call.interrupted().with(item.variables()));
                break;
            }
            Attempt made = (mayHaveEnded.isPresent() ? explain(call, mayHaveEnded.get()) : attempt(call))
                    .with(item.variables());
            task.register().ifPresent(variable -> position.unpublished().set(variable, made.registered()));
            Attempt attempt = withLabelChecked(loop, call, at, made);
            attempts.add(attempt);
            try {
                if (attempt.result().status() == Status.UNREACHABLE || breaks(loop, at)) {
                    break;
                }
            } catch (UnknownValueException e) {
                mayHaveEnded = Optional.of(e);
            } catch (InputException e) {
                attempts.add(whole().explain(e));
                break;
            }
        }
        return attempts;
    }

    private boolean breaks(Loop loop, Position at) {
        List<Expression> conditions = loop.control().breakWhen();
        return !conditions.isEmpty() && conditions.stream().allMatch(condition -> condition.test(scope(at)));
    }

    /** As in Ansible, a label that is still undefined once the item has run fails it. */
    private Attempt withLabelChecked(Loop loop, ModuleRun call, Position at, Attempt attempt) {
        if (loop.control().label().isEmpty()
                || attempt.says("failed")
                || attempt.says("unreachable")
                || attempt.rest().isPresent()) {
            return attempt;
        }
        try {
            Foresight.during(
                    () -> Values.text(Values.resolve(loop.control().label().get(), scope(at))));
            return attempt;
        } catch (UnknownValueException e) {
            return attempt;
        } catch (InputException e) {
            return call.explain(e).with(attempt.values()).with(Map.of("failed", true));
        }
    }

    private String label(Loop loop, Item item, Position at) {
        try {
            return Values.text(
                    loop.control().label().isPresent()
                            ? Values.resolve(loop.control().label().get(), scope(at))
                            : item.value());
        } catch (InputException | UnknownValueException e) {
            return "?";
        }
    }

    private ModuleRun whole() {
        return moduleRun(position, Optional.empty());
    }

    private ModuleRun moduleRun(Position at, Optional<String> item) {
        return new ModuleRun(play, hostTask, at, item, notifications);
    }

    private Scope scope(Position at) {
        return play.run.variables.scope(actor.host(), at);
    }
}
