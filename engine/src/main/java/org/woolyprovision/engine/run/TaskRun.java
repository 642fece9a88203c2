package org.woolyprovision.engine.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.expression.UnknownValueException;
import org.woolyprovision.engine.expression.Values;
import org.woolyprovision.engine.playbook.Loop;
import org.woolyprovision.engine.playbook.Task;
import org.woolyprovision.engine.report.HostResult;
import org.woolyprovision.engine.report.Status;
import org.woolyprovision.engine.variables.Learned;
import org.woolyprovision.engine.variables.Position;

/** One task on one host, with every item of its loop. Runs on a worker, and publishes nothing itself. */
final class TaskRun {
    private final PlayState play;
    private final Task task;
    private final String name;
    private final Actor actor;
    private final Position position;
    private final Notices notices;

    /** {@code learned} holds the variables that the task set, and {@code registered} its result. */
    record Done(List<HostResult> results, Learned learned, Map<String, @Nullable Object> registered) {

        boolean has(Status status) {
            return results.stream().anyMatch(result -> result.status() == status);
        }
    }

    TaskRun(PlayState play, Task task, String name, Actor actor) {
        this.play = play;
        this.task = task;
        this.name = name;
        this.actor = actor;
        this.position = play.position(actor, task.keywords());
        this.notices = new Notices(play, task, actor.host(), position);
    }

    Done run() {
        List<Attempt> items = new ArrayList<>();
        ModuleRun whole = moduleRun(position);
        Optional<Attempt> single;
        if (actor.undecided().isPresent()) {
            single = Optional.of(
                    whole.undecided(Optional.empty(), actor.undecided().get()));
        } else if (task.loop().isPresent()) {
            single = loop(task.loop().get(), whole, items);
        } else {
            single = Optional.of(whole.attempt(Optional.empty()));
        }
        List<Attempt> attempts = new ArrayList<>(single.map(List::of).orElse(items));
        whole.faultIn(() -> notices.conclude(attempts)).ifPresent(attempts::add);
        return new Done(
                attempts.stream().map(Attempt::result).toList(),
                position.unpublished(),
                single.map(Attempt::registered).orElseGet(() -> Attempt.ofLoop(items)));
    }

    /** Adds each item's attempt to {@code attempts}, or returns one for the whole task where there are no items. */
    private Optional<Attempt> loop(Loop loop, ModuleRun whole, List<Attempt> attempts) {
        List<Item> items = new ArrayList<>();
        Optional<Attempt> fault =
                whole.faultIn(() -> items.addAll(Item.of(loop, new Settings(task.keywords(), scope(position)))));
        if (fault.isPresent()) {
            return fault;
        }
        if (items.isEmpty()) {
            return Optional.of(whole.skipped(Optional.empty()).with(Map.of("results", List.of())));
        }
        for (Item item : items) {
            Position at = position.withLoopVariables(item.variables());
            Attempt attempt =
                    moduleRun(at).attempt(Optional.of(label(loop, item, at))).with(item.variables());
            attempts.add(attempt);
            task.register().ifPresent(variable -> position.unpublished().set(variable, attempt.registered()));
            if (attempt.result().status() == Status.UNREACHABLE) {
                break;
            }
        }
        return Optional.empty();
    }

    private String label(Loop loop, Item item, Position at) {
        try {
            return Values.text(
                    loop.label().isPresent()
                            ? Values.resolve(loop.label().get(), scope(at))
                            : item.variables().get(loop.variable()));
        } catch (InputException | UnknownValueException e) {
            return "?";
        }
    }

    private ModuleRun moduleRun(Position at) {
        return new ModuleRun(play, task, name, actor.host(), at, notices);
    }

    private Scope scope(Position at) {
        return play.run.variables.scope(actor.host(), at);
    }
}
