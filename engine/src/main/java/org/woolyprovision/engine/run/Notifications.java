package org.woolyprovision.engine.run;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.expression.UnknownValueException;
import org.woolyprovision.engine.expression.Values;
import org.woolyprovision.engine.playbook.Handler;
import org.woolyprovision.engine.playbook.Task;
import org.woolyprovision.engine.report.ChangeReport;
import org.woolyprovision.engine.report.Status;
import org.woolyprovision.engine.variables.Position;

/** The handlers that one task notifies on one host. They are owed before the change, and let off if none came. */
final class Notifications {
    private final PlayState play;
    private final Debts debts;
    private final Task task;
    private final String host;
    private final Position position;
    private final Set<String> names = new HashSet<>();
    private final List<Handler> handlers = new ArrayList<>();
    private final List<Handler> promised = new ArrayList<>();
    private boolean rehearsed;

    Notifications(PlayState play, Task task, String host, Position position) {
        this.play = play;
        this.debts = play.run.debts;
        this.task = task;
        this.host = host;
        this.position = position;
    }

    void find(Scope scope) {
        for (Object raw : task.notifies()) {
            Object value = Values.resolve(raw, scope);
            for (Object part : value instanceof List<?> parts ? parts : Collections.singletonList(value)) {
                String name = Values.text(part);
                if (!Values.OMIT.equals(part) && !names.contains(name)) {
                    handlers.addAll(play.run.handlers.inPlay(play.index, name));
                    names.add(name);
                }
            }
        }
    }

    /** The task would surely run, so a rehearsal goes on to check its handlers. */
    void rehearsed() {
        rehearsed = true;
    }

    /** {@code reversible} says that a rollback could take the change back, and would then need the handlers too. */
    void promise(boolean reversible) {
        promised.addAll(debts.promise(host, handlers, position));
        if (reversible) {
            expect(handlers);
        }
    }

    private void expect(List<Handler> due) {
        due.forEach(handler -> play.run.followups.expect(host, handler, position));
    }

    /** A module asked for handlers by name, which may be those of a later play. */
    void owe(List<String> owed) {
        for (String name : owed) {
            List<Handler> due = play.run.handlers.fromPlay(play.index, name);
            debts.notifyOf(host, due, position);
            expect(due);
        }
    }

    void conclude(List<Attempt> attempts) {
        if (task.notifies().isEmpty()) {
            return;
        }
        boolean lost = attempts.stream().anyMatch(attempt -> attempt.says("unreachable"));
        boolean failed = attempts.stream().anyMatch(attempt -> attempt.says("failed"));
        boolean perhaps = attempts.stream().anyMatch(Notifications::mayChange);
        debts.notifierPassed(host, handlers);
        if (lost || (failed && attempts.stream().anyMatch(Notifications::gotPartWay))) {
            // The handlers are not run on top of a failure, but the next run finds them owed.
            promised.forEach(handler -> debts.take(host, handler));
        } else if (!failed && (attempts.stream().anyMatch(Notifications::changes) || (perhaps && rehearsed))) {
            debts.notifyOf(host, handlers, position);
        } else if (!failed && perhaps) {
            debts.perhapsNotify(host, allItMayNotify());
        } else {
            promised.forEach(handler -> debts.settle(host, handler, position));
        }
    }

    private static boolean changes(Attempt attempt) {
        return attempt.says("changed") && attempt.result().status() != Status.NOT_CHECKED;
    }

    private static boolean mayChange(Attempt attempt) {
        Status status = attempt.result().status();
        return (status == Status.NOT_CHECKED || status == Status.DECIDED_AT_APPLY)
                && !Boolean.FALSE.equals(attempt.values().get("changed"));
    }

    // A lone command that failed is taken to have changed nothing.
    private static boolean gotPartWay(Attempt attempt) {
        List<ChangeReport.Action> made = attempt.result().changes().stream()
                .map(ChangeReport::action)
                .filter(action -> action != ChangeReport.Action.CHECK)
                .toList();
        return attempt.result().status() == Status.CHANGED
                || made.size() > 1
                || made.stream().anyMatch(action -> action != ChangeReport.Action.RUN);
    }

    private List<Handler> allItMayNotify() {
        try {
            find(play.run.variables.scope(host, position));
            return handlers;
        } catch (InputException | UnknownValueException e) {
            return play.play.handlers();
        }
    }
}
