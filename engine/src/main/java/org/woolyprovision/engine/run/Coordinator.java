package org.woolyprovision.engine.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.expression.UnknownValueException;
import org.woolyprovision.engine.expression.Values;
import org.woolyprovision.engine.playbook.Keywords.Setting;
import org.woolyprovision.engine.playbook.Task;
import org.woolyprovision.engine.report.HostResult;
import org.woolyprovision.engine.report.Status;
import org.woolyprovision.engine.report.TaskReport;
import org.woolyprovision.engine.transport.UnreachableException;

/** Runs one task across its hosts at once, and only then publishes its variables and failures. */
final class Coordinator {
    private final PlayState play;
    private final RunState run;

    /** {@code through} did not fail; {@code finished} are those of them for which nothing is left to do. */
    record Passage(List<Actor> through, List<Actor> finished) {}

    Coordinator(PlayState play) {
        this.play = play;
        this.run = play.run;
    }

    /** {@code leftOver} is present for a handler, and names the hosts that owe it from an earlier run. */
    Passage run(Task task, List<Actor> given, boolean rescuable, Optional<Set<String>> leftOver) {
        List<Actor> actors = given.stream().map(play::withDoubts).toList();
        Settings first = play.settings(actors.get(0), task.keywords());
        String name = task.keywords().role().map(role -> role.name() + " : ").orElse("")
                + PlayState.label(task.name(), first.scope());
        boolean once = isOn(first, Setting.RUN_ONCE);
        List<Actor> running = once ? actors.subList(0, 1) : actors;
        run.listener.taskStarted(name, running.stream().map(Actor::host).toList());
        List<TaskRun.Done> done = run.workers.map(running, actor -> {
            TaskRun.Done result = new TaskRun(play, task, name, actor).run();
            run.listener.hostFinished(actor.host());
            return result;
        });

        List<HostResult> results = done.stream()
                .flatMap(each -> each.results().stream())
                .map(result ->
                        rescuable && result.status() == Status.FAILED ? result.withStatus(Status.RESCUED) : result)
                .map(result -> leftOver.orElse(Set.of()).contains(result.host()) ? stillOwed(result) : result)
                .toList();
        run.record(new TaskReport(play.name, name, task.call().module(), task.source(), leftOver.isPresent(), results));

        boolean fatal = isOn(first, Setting.ANY_ERRORS_FATAL)
                && !run.targets.isOffline()
                && done.stream().anyMatch(each -> each.has(Status.FAILED) || each.has(Status.UNREACHABLE));
        Passage passage = new Passage(new ArrayList<>(), new ArrayList<>());
        for (int i = 0; i < given.size(); i++) {
            Actor actor = given.get(i);
            TaskRun.Done own = done.get(once ? 0 : i);
            publish(task, actor.host(), own);
            if (own.has(Status.UNREACHABLE)) {
                run.drop(actor.host());
                play.end(new Actor(actor.host()));
            } else if (own.has(Status.FAILED) || fatal) {
                failed(actor.host(), name, own.registered(), rescuable);
            } else {
                passage.through().add(actor);
                if (!own.has(Status.DEFERRED)) {
                    passage.finished().add(actor);
                }
            }
        }
        if (fatal && !rescuable) {
            run.stop("\"" + name + "\" failed, and nothing goes on without it");
        }
        if (passage.through().size() < given.size()) {
            countFailures();
        }
        return passage;
    }

    /** Reports hosts that failed outside any module: in a condition, or in reading what they owe. */
    void fail(String name, SourceRange source, Map<String, RuntimeException> faults, boolean rescuable) {
        if (faults.isEmpty()) {
            return;
        }
        List<HostResult> results = new ArrayList<>();
        faults.forEach((host, fault) -> {
            String message = String.valueOf(fault.getMessage());
            Status status = fault instanceof UnreachableException
                    ? Status.UNREACHABLE
                    : rescuable ? Status.RESCUED : Status.FAILED;
            List<Diagnostic> diagnostics = fault instanceof InputException input
                    ? input.diagnostics().stream()
                            .map(each -> each.orAt(source))
                            .toList()
                    : List.of();
            results.add(
                    new HostResult(host, host, Optional.empty(), status, message, diagnostics, List.of(), List.of()));
            failed(host, name, Map.of("failed", true, "msg", message), status == Status.RESCUED);
            if (status == Status.UNREACHABLE) {
                play.end(new Actor(host));
            }
        });
        run.listener.taskStarted(name, List.copyOf(faults.keySet()));
        run.record(new TaskReport(play.name, name, "meta", source, false, results));
        countFailures();
    }

    // In a dry run a test job or a wait is no change, and would hide that an earlier run left it undone.
    private HostResult stillOwed(HostResult result) {
        if (!run.options.dryRun()
                || result.status() != Status.OK
                || result.changes().isEmpty()) {
            return result;
        }
        return new HostResult(
                result.host(),
                result.target(),
                result.item(),
                Status.DEFERRED,
                "still owed from an earlier run; the next apply does it",
                List.of(),
                result.warnings(),
                result.changes());
    }

    private void publish(Task task, String host, TaskRun.Done done) {
        boolean gathers = task.call().module().equals("setup");
        (gathers ? run.variables.gathered(host) : run.variables.set(host)).takeFrom(done.learned());
        task.register().ifPresent(name -> run.variables.set(host).set(name, done.registered()));
    }

    private void failed(String host, String task, Map<String, @Nullable Object> result, boolean rescuable) {
        play.noteFailure(host, task, result);
        if (!rescuable) {
            run.drop(host);
        }
    }

    private void countFailures() {
        play.refresh();
        play.play.maxFailPercentage().ifPresent(raw -> {
            String most = Values.text(Values.resolve(raw, run.variables.scope(play.play)))
                    .replace("%", "")
                    .strip();
            if (!most.matches("[0-9]+(\\.[0-9]+)?")) {
                throw new InputException(Diagnostic.of("max_fail_percentage is not a number")
                        .at(play.play.source())
                        .withRemedy("give a number from 0 to 100"));
            }
            if (play.failedCount() * 100
                    > Double.parseDouble(most) * play.started().size()) {
                run.stop("more than " + most + "% of the hosts of the play \"" + play.name + "\" failed");
            }
        });
    }

    private static boolean isOn(Settings settings, Setting setting) {
        try {
            return settings.isOn(setting);
        } catch (InputException | UnknownValueException e) {
            // The task reports it, when it checks its own keywords.
            return false;
        }
    }
}
