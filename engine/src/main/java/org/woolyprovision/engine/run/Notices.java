package org.woolyprovision.engine.run;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.Diagnostic;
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
final class Notices {
    private final PlayState play;
    private final Task task;
    private final String host;
    private final Position position;
    private final Set<Handler> handlers = new LinkedHashSet<>();
    private final List<Handler> promised = new ArrayList<>();
    private boolean rehearsed;

    Notices(PlayState play, Task task, String host, Position position) {
        this.play = play;
        this.task = task;
        this.host = host;
        this.position = position;
    }

    void find(Scope scope) {
        for (Object raw : task.notifies()) {
            Object value = Values.resolve(raw, scope);
            for (Object name : value instanceof List<?> names ? names : Collections.singletonList(value)) {
                handlers.addAll(reachedBy(Values.text(name), play.play.handlers()));
            }
        }
    }

    /** The task would surely run, so a rehearsal goes on to check its handlers. */
    void rehearsed() {
        rehearsed = true;
    }

    void promise() {
        promised.addAll(play.run.debts.promise(host, List.copyOf(handlers), position));
    }

    /** A module asked for handlers by name, which may be those of a later play. */
    void owe(List<String> names) {
        List<Handler> all = play.run.playbook.plays().stream()
                .flatMap(each -> each.handlers().stream())
                .toList();
        names.forEach(name -> play.run.debts.notifyOf(host, reachedBy(name, all), position));
    }

    void conclude(List<Attempt> attempts) {
        Debts debts = play.run.debts;
        if (attempts.stream().anyMatch(attempt -> attempt.result().status() == Status.UNREACHABLE)) {
            return;
        }
        boolean failed = attempts.stream()
                .anyMatch(attempt -> Boolean.TRUE.equals(attempt.values().get("failed")));
        boolean changed = attempts.stream().anyMatch(attempt -> attempt.result().status() == Status.CHANGED);
        boolean perhaps = attempts.stream().anyMatch(Notices::mayChange);
        debts.notifierPassed(host, List.copyOf(handlers));
        if (rehearsed || (changed && !failed)) {
            debts.notifyOf(host, List.copyOf(handlers), position);
        } else if (perhaps) {
            findIfPossible();
            debts.perhapsNotify(host, List.copyOf(handlers));
        } else if (failed && attempts.stream().anyMatch(Notices::alteredFiles)) {
            // Half done: the handlers are not run on top of a failure, but the next run finds them owed.
            promised.forEach(handler -> debts.take(host, handler));
        } else {
            promised.forEach(handler -> debts.settle(host, handler, position));
        }
    }

    private static boolean mayChange(Attempt attempt) {
        Status status = attempt.result().status();
        return (status == Status.NOT_CHECKED || status == Status.DECIDED_AT_APPLY)
                && attempt.changed().orElse(true);
    }

    private static boolean alteredFiles(Attempt attempt) {
        return attempt.result().status() == Status.CHANGED
                || attempt.result().changes().stream()
                        .map(ChangeReport::action)
                        .anyMatch(action -> action != ChangeReport.Action.RUN && action != ChangeReport.Action.CHECK);
    }

    private void findIfPossible() {
        try {
            find(play.run.variables.scope(host, position));
        } catch (InputException | UnknownValueException e) {
            handlers.addAll(play.play.handlers());
        }
    }

    /** As in Ansible: the last handler with the name, and all that listen for it. */
    private static List<Handler> reachedBy(String notification, List<Handler> among) {
        List<Handler> reached = new ArrayList<>();
        among.stream()
                .filter(handler -> handler.isCalled(notification))
                .reduce((first, last) -> last)
                .ifPresent(reached::add);
        among.stream()
                .filter(handler -> handler.listen().contains(notification))
                .forEach(reached::add);
        if (reached.isEmpty()) {
            List<String> known = among.stream()
                    .flatMap(handler -> Stream.concat(Stream.of(handler.name()), handler.listen().stream()))
                    .toList();
            throw new InputException(Diagnostic.of("no handler is named or listens for \"" + notification + "\"")
                    .suggesting(notification, known, "add a handler with that name"));
        }
        return reached;
    }
}
