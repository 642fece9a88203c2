package org.woolyprovision.engine.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.expression.UnknownValueException;
import org.woolyprovision.engine.expression.Values;
import org.woolyprovision.engine.playbook.Loop;
import org.woolyprovision.engine.playbook.Task;
import org.woolyprovision.engine.report.Status;
import org.woolyprovision.engine.variables.Position;

/** One task on one host, with every item of its loop. Runs on a worker, and publishes nothing itself. */
final class TaskRun {
    private final PlayState play;
    private final Task task;
    private final Errand errand;
    private final Actor actor;
    private final Position position;
    private final Notices notices;

    TaskRun(PlayState play, Errand errand, Actor actor) {
        this.play = play;
        this.task = errand.task();
        this.errand = errand;
        this.actor = actor;
        this.position = play.position(actor, task.keywords());
        this.notices = new Notices(play, task, actor.host(), position);
    }

    Done run() {
        Done done;
        if (actor.undecided().isPresent()) {
            done = single(whole().explain(
                            new UnknownValueException(actor.undecided().get().reason())));
        } else {
            try {
                done = task.loop().map(this::loop).orElseGet(() -> single(whole().attempt()));
            } catch (Turnstile.Parked parked) {
                return Done.of(Optional.empty());
            }
        }
        try {
            notices.conclude(done.attempts());
            return done;
        } catch (RuntimeException e) {
            return done.plus(whole().explain(e));
        }
    }

    /** For a host whose turn comes after Ctrl-C. */
    Done leaveOut() {
        return single(whole().interrupted());
    }

    private Done single(Attempt attempt) {
        return new Done(List.of(attempt), position.unpublished(), attempt.registered());
    }

    private Done loop(Loop loop) {
        List<Item> items;
        try {
            items = Item.of(loop, new Settings(task.keywords(), scope(position)));
        } catch (RuntimeException e) {
            return single(whole().explain(e));
        }
        if (items.isEmpty()) {
            return single(whole().withoutItems());
        }
        List<Attempt> attempts = new ArrayList<>();
        for (Item item : items) {
            Position at = position.withLoopVariables(item.variables());
            Attempt attempt =
                    moduleRun(at, Optional.of(label(loop, item, at))).attempt().with(item.variables());
            attempts.add(attempt);
            task.register().ifPresent(variable -> position.unpublished().set(variable, attempt.registered()));
            if (attempt.result().status() == Status.UNREACHABLE) {
                break;
            }
        }
        return new Done(attempts, position.unpublished(), Attempt.ofLoop(attempts));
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
        return new ModuleRun(play, errand, at, item, notices);
    }

    private Scope scope(Position at) {
        return play.run.variables.scope(actor.host(), at);
    }
}
