package org.woolyprovision.engine.run;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.UnknownValueException;
import org.woolyprovision.engine.host.Visibility;
import org.woolyprovision.engine.journal.Origin;
import org.woolyprovision.engine.journal.Step;
import org.woolyprovision.engine.lookup.Foresight;
import org.woolyprovision.engine.module.BoundCall;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.engine.playbook.Handler;
import org.woolyprovision.engine.playbook.Keywords.Setting;
import org.woolyprovision.engine.playbook.Task;
import org.woolyprovision.engine.secret.Secrets;
import org.woolyprovision.engine.transport.UnreachableException;
import org.woolyprovision.engine.variables.Position;

/**
 * Writes down the restarts and reloads that a rollback has to repeat, with their finished arguments. So a rollback needs
 * neither the playbook as it was, nor the variables that its tasks registered.
 */
final class Followups {
    private final RunState run;
    private final Set<Object> expected = ConcurrentHashMap.newKeySet();
    private final Set<Object> written = ConcurrentHashMap.newKeySet();

    Followups(RunState run) {
        this.run = run;
    }

    /** Before the change that calls for it, since the run may die before the handler, and a daemon start meanwhile. */
    void expect(String host, Handler handler, Position now) {
        Foresight.during(() -> {
            writeAhead(host, handler, now);
            return handler;
        });
    }

    private void writeAhead(String host, Handler handler, Position now) {
        if (!(handler.step() instanceof Task task)) {
            return;
        }
        int playNumber = run.handlers.playNumber(handler);
        if (run.predicts()
                || !task.call().mayRepeat()
                || task.loop().isPresent()
                || !expected.add(List.of(host, playNumber, run.handlers.order(handler, task)))) {
            return;
        }
        Position at = run.handlers.position(handler, now);
        StepSettings settings = new StepSettings(task.keywords(), run.variables.scope(host, at));
        try {
            boolean once = settings.isOn(Setting.RUN_ONCE);
            boolean runsElsewhere = once && settings.text(Setting.DELEGATE_TO).isEmpty();
            if (!runsElsewhere && !settings.isOn(Setting.CHECK_MODE) && settings.conditionsHold()) {
                String name = PlayState.label(task, Optional.of(handler), settings.scope());
                String play = PlayState.label(at.play().name(), run.variables.scope(at.play()));
                Origin origin = new Origin(
                        playNumber,
                        play,
                        run.nextTaskNumber(),
                        name,
                        task.source().withoutText(),
                        host,
                        once,
                        false);
                note(
                        new HostTask(task, name, host, Optional.of(handler), false),
                        origin,
                        "",
                        at,
                        task.call().bind(settings.scope(), task.searchPath()));
            }
        } catch (InputException | UnknownValueException | TaskFailure | UnreachableException e) {
            // It may need what a later task registers. It is written down when it runs, and any fault is reported then.
        }
    }

    void note(HostTask hostTask, Origin origin, String item, Position position, BoundCall bound) {
        Task task = hostTask.task();
        if (run.predicts() || !bound.repeats(hostTask.handler().isPresent())) {
            return;
        }
        StepSettings settings = new StepSettings(task.keywords(), run.variables.scope(hostTask.host(), position));
        String target = settings.text(Setting.DELEGATE_TO).orElse(hostTask.host());
        Optional<String> handler = hostTask.handler().map(run.handlers::key);
        int order = hostTask.handler().map(own -> run.handlers.order(own, task)).orElse(origin.taskNumber());
        boolean secret = settings.visibility() == Visibility.NOTHING;
        Optional<Step.Call> call = secret
                ? Optional.empty()
                : Optional.of(new Step.Call(
                        task.call().module(),
                        task.call().toJson(settings.scope()),
                        settings.environment(),
                        settings.isOn(Setting.IGNORE_ERRORS)
                                || !task.failedWhen().isEmpty()));
        String label = secret ? "" : Secrets.mask(item);
        write(target, origin, new Step.Followup(handler, order, target, label, call), position, settings);
        if (!target.equals(hostTask.host()) && handler.isPresent()) {
            write(
                    hostTask.host(),
                    origin,
                    new Step.Followup(handler, order, target, "", Optional.empty()),
                    position,
                    settings);
        }
    }

    private void write(String host, Origin origin, Step.Followup followup, Position position, StepSettings settings) {
        Object key = List.of(host, origin.playNumber(), origin.once() ? "" : origin.forHost(), followup);
        if (written.add(key)) {
            try {
                run.targets
                        .session(host, position.play(), run.variables.connectionScope(host, position), settings)
                        .ifPresent(session -> session.note(origin, settings.visibility(), followup));
            } catch (RuntimeException e) {
                written.remove(key);
                throw e;
            }
        }
    }
}
