package org.woolyprovision.engine.run;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.expression.UnknownValueException;
import org.woolyprovision.engine.playbook.Handler;
import org.woolyprovision.engine.playbook.Keywords;
import org.woolyprovision.engine.playbook.Keywords.Setting;
import org.woolyprovision.engine.playbook.Task;
import org.woolyprovision.engine.report.HostResult;
import org.woolyprovision.engine.report.Status;
import org.woolyprovision.engine.report.TaskReport;
import org.woolyprovision.engine.variables.Learned;
import org.woolyprovision.engine.variables.Undecided;

/** Runs one task across its hosts at once, and only then publishes its variables and failures. */
final class Coordinator {
    private static final Undecided FAULTY = new Undecided("it needs the result of a task that has a fault");

    private final PlayState play;
    private final RunState run;

    /** {@code through} did not fail; {@code finished} are those of them for which nothing is left to do. */
    record Passage(List<Actor> through, List<Actor> finished) {}

    Coordinator(PlayState play) {
        this.play = play;
        this.run = play.run;
    }

    Passage run(Task task, List<Actor> given, boolean rescuable) {
        return run(task, given, rescuable, Optional.empty(), Set.of());
    }

    /** A task of a handler. {@code leftOver} names the hosts that owe that from an earlier run. */
    Passage run(Task task, Handler handler, List<Actor> given, boolean rescuable, Set<String> leftOver) {
        return run(task, given, rescuable, Optional.of(handler), leftOver);
    }

    private Passage run(
            Task task, List<Actor> given, boolean rescuable, Optional<Handler> handler, Set<String> leftOver) {
        List<Actor> actors = given.stream().map(play::withDoubts).toList();
        StepSettings first = play.settings(actors.get(0), task.keywords());
        String name = PlayState.label(task, handler, first.scope());
        boolean once = first.isOn(Setting.RUN_ONCE, false) || ModuleTraits.runsOnce(task);
        List<Actor> running = once ? actors.subList(0, 1) : actors;

        run.holds.renew();
        run.listener.taskStarted(name, running.stream().map(Actor::host).toList());
        boolean cleaningUp = run.wasInterrupted();
        List<StepOutcome> done = run.workers.map(running, throttle(first), actor -> {
            HostTask hostTask = new HostTask(task, name, actor.host(), handler, leftOver.contains(actor.host()));
            TaskRun own = new TaskRun(play, hostTask, actor);
            StepOutcome result = run.wasInterrupted() && !cleaningUp ? own.leaveOut() : own.run();
            run.listener.hostFinished(actor.host());
            return result;
        });
        List<HostResult> results = results(done, rescuable).stream()
                .map(result -> leftOver.contains(result.host()) ? stillOwed(result) : result)
                .toList();
        if (!results.isEmpty()) {
            run.taskFinished(new TaskReport(
                    play.name,
                    name,
                    task.call().module(),
                    task.source(),
                    handler.isPresent(),
                    results,
                    first.isOn(Setting.DIFF, false)));
        }

        List<StepOutcome> ofEach = once ? Collections.nCopies(given.size(), done.get(0)) : done;
        if (once && play.isParked(running.get(0).host())) {
            given.forEach(actor -> play.turnstile.orElseThrow().arrive(actor.host()));
        }
        for (int i = 0; i < given.size(); i++) {
            String host = given.get(i).host();
            if (!play.isParked(host)) {
                publish(task, host, ofEach.get(i), rescuable);
            }
            if (!once && castsDoubt(ofEach.get(i), rescuable)) {
                run.holds.doubt(host, !play.guarded);
            }
            if (ofEach.get(i).says("wants_room")) {
                run.holds.noteWantOfRoom(host);
            }
        }
        new PutBack(play)
                .after(
                        task,
                        IntStream.range(0, running.size())
                                .filter(i -> done.get(i).has(Status.FAILED))
                                .mapToObj(running::get)
                                .toList(),
                        rescuable);
        return admit(name, given, ofEach, once || first.isOn(Setting.ANY_ERRORS_FATAL, false), rescuable);
    }

    /** The task itself reports a wrong value. */
    private static int throttle(StepSettings settings) {
        try {
            return settings.count(Setting.THROTTLE);
        } catch (InputException | UnknownValueException e) {
            return 1;
        }
    }

    /** A module says {@code inconclusive} of a failure that tells nothing about the host. */
    private boolean castsDoubt(StepOutcome done, boolean rescuable) {
        return done.has(Status.UNREACHABLE)
                || (done.has(Status.FAILED) && !done.says("inconclusive") && (play.guarded || !rescuable));
    }

    /** Reports faults outside any module, as in an include's condition. Returns the hosts that go on. */
    List<Actor> pass(
            String name,
            SourceRange source,
            Keywords keywords,
            List<Actor> actors,
            Map<String, RuntimeException> faults,
            boolean rescuable) {
        if (faults.isEmpty() || actors.stream().noneMatch(actor -> faults.containsKey(actor.host()))) {
            return actors;
        }
        List<StepOutcome> done = actors.stream()
                .map(actor -> StepOutcome.of(Optional.ofNullable(faults.get(actor.host()))
                        .map(fault -> new Reporter(
                                        run, actor.host(), Optional.empty(), source, play.settings(actor, keywords))
                                .explain(fault))))
                .toList();
        List<HostResult> results = results(done, rescuable);
        run.listener.taskStarted(name, results.stream().map(HostResult::host).toList());
        run.taskFinished(new TaskReport(play.name, name, "meta", source, false, results));
        boolean allOrNone = play.settings(actors.get(0), keywords).isOn(Setting.ANY_ERRORS_FATAL, false);
        return admit(name, actors, done, allOrNone, rescuable).through();
    }

    private static List<HostResult> results(List<StepOutcome> done, boolean rescuable) {
        return done.stream()
                .flatMap(each -> each.attempts().stream())
                .map(Attempt::result)
                .map(result ->
                        rescuable && result.status() == Status.FAILED ? result.withStatus(Status.RESCUED) : result)
                .toList();
    }

    private Passage admit(
            String name, List<Actor> actors, List<StepOutcome> done, boolean allOrNone, boolean rescuable) {
        boolean fatal =
                allOrNone && done.stream().anyMatch(own -> fails(own, rescuable) || own.has(Status.UNREACHABLE));
        Passage passage = new Passage(new ArrayList<>(), new ArrayList<>());
        for (int i = 0; i < actors.size(); i++) {
            Actor actor = actors.get(i);
            StepOutcome own = done.get(i);
            if (own.has(Status.UNREACHABLE)) {
                play.lose(actor.host());
            } else if (fatal || fails(own, rescuable)) {
                play.fail(actor.host(), name, own.registered(), rescuable);
            } else if (!play.isParked(actor.host())) {
                passage.through().add(actor);
                if (!own.has(Status.DEFERRED) && !own.says("unreachable")) {
                    passage.finished().add(actor);
                }
            }
        }
        done.stream()
                .flatMap(own -> own.attempts().stream())
                .filter(attempt -> attempt.says("unreachable"))
                .forEach(attempt -> run.debts.outOfReach(attempt.result().target()));
        if (fatal && (!rescuable || done.stream().allMatch(own -> own.has(Status.UNREACHABLE)))) {
            run.stop("\"" + name + "\" failed, and nothing goes on without it");
        }
        if (passage.through().size() < actors.size()) {
            play.countFailures();
        }
        return passage;
    }

    private boolean fails(StepOutcome done, boolean rescuable) {
        return done.has(Status.FAILED) && !isNotedFault(done, rescuable);
    }

    // A rehearsal takes the host past a fault in the input, so that all of them are reported together.
    private boolean isNotedFault(StepOutcome done, boolean rescuable) {
        return run.targets.isOffline() && !rescuable && done.blamesInput();
    }

    // In a dry run a test job or a raw command is no change, and would hide that an earlier run left it undone.
    private HostResult stillOwed(HostResult result) {
        boolean silent = result.status() == Status.OK || result.status() == Status.NOT_CHECKED;
        if (!run.options.dryRun() || !silent || result.changes().isEmpty()) {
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

    private void publish(Task task, String host, StepOutcome done, boolean rescuable) {
        boolean faulty = isNotedFault(done, rescuable);
        done.delegated()
                .map(facts -> facts.byOwner(host))
                .orElse(Map.of(host, done.learned()))
                .forEach((owner, set) -> {
                    Learned learned =
                            ModuleTraits.gathersFacts(task) ? run.variables.gathered(owner) : run.variables.set(owner);
                    if (faulty) {
                        learned.doubt(task.call()::maySet, FAULTY);
                    } else if (!done.says("failed")) {
                        learned.takeFrom(set);
                        run.variables.gathered(owner).takeFrom(set.facts());
                    }
                });
        done.delegated()
                .flatMap(DelegatedFacts::lost)
                .ifPresent(why -> run.variables.doubtEverywhere(task.call()::maySet, why));
        task.register()
                .ifPresent(name ->
                        run.variables.set(host).set(name, faulty ? FAULTY.beyond(Map.of()) : done.registered()));
    }
}
