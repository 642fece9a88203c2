package org.woolyprovision.engine.run;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.expression.UnknownValueException;
import org.woolyprovision.engine.expression.Values;
import org.woolyprovision.engine.host.Journal;
import org.woolyprovision.engine.journal.Entry;
import org.woolyprovision.engine.journal.Origin;
import org.woolyprovision.engine.journal.RecordedRun;
import org.woolyprovision.engine.journal.RecordedStep;
import org.woolyprovision.engine.journal.Step;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.engine.playbook.Task;
import org.woolyprovision.engine.rollback.Backlog;
import org.woolyprovision.engine.rollback.JournalSteps;
import org.woolyprovision.engine.rollback.LeftAsIs;
import org.woolyprovision.engine.rollback.Reversal;
import org.woolyprovision.engine.rollback.UndoMode;
import org.woolyprovision.engine.transport.UnreachableException;

/** Takes back what a play has changed when one of its tasks fails, where {@code provision_rollback} asks for that. */
record PutBack(PlayState play) {
    private static final String VARIABLE = "provision_rollback";

    enum Reach {
        NEVER,
        HOST,
        PLAY
    }

    static Reach reachOf(Scope scope) {
        String value = scope.has(VARIABLE) ? Values.text(scope.get(VARIABLE)) : "never";
        return Stream.of(Reach.values())
                .filter(reach -> reach.name().toLowerCase(Locale.ROOT).equals(value))
                .findFirst()
                .orElseThrow(() ->
                        new InputException(VARIABLE + " cannot be \"" + value + "\"", "set it to host, play or never"));
    }

    /** A failure that a rescue awaits counts only if the variable is set on the task or around it, not for the whole play. */
    void after(Task task, List<Actor> failed, boolean rescuable) {
        if (failed.isEmpty()
                || play.run.predicts()
                || (rescuable && !task.keywords().variables().containsKey(VARIABLE))) {
            return;
        }
        Map<Reach, Set<String>> hosts = failed.stream()
                .collect(Collectors.groupingBy(
                        actor -> reach(actor, task), Collectors.mapping(Actor::host, Collectors.toSet())));
        if (hosts.containsKey(Reach.PLAY)) {
            takeBack(Reach.PLAY, Set.copyOf(play.started()), task);
            List<PlayState> earlier = new ArrayList<>(play.batch.earlier());
            Collections.reverse(earlier);
            earlier.forEach(batch -> new PutBack(batch).takeBack(Reach.PLAY, Set.copyOf(batch.started()), task));
            play.run.stop("\""
                    + PlayState.label(
                            task, play.settings(failed.get(0), task.keywords()).scope()) + "\" failed, and " + VARIABLE
                    + " is play");
        } else if (hosts.containsKey(Reach.HOST)) {
            takeBack(Reach.HOST, Objects.requireNonNull(hosts.get(Reach.HOST)), task);
        }
    }

    private Reach reach(Actor actor, Task task) {
        try {
            return reachOf(play.settings(actor, task.keywords()).scope());
        } catch (InputException | UnknownValueException e) {
            // That is what the task has just failed for.
            return Reach.NEVER;
        }
    }

    private void takeBack(Reach reach, Set<String> hosts, Task task) {
        RunState run = play.run;
        Predicate<Entry> wanted = wanted(reach, hosts);
        Set<String> lost = ConcurrentHashMap.newKeySet();
        List<JournalSteps> found = run
                .workers
                .map(run.targets.written(), journal -> {
                    try {
                        return read(journal, wanted, reach == Reach.HOST);
                    } catch (TaskFailure | UnreachableException e) {
                        lost.add(journal.host());
                        return List.<JournalSteps>of();
                    }
                })
                .stream()
                .flatMap(List::stream)
                .toList();
        lost.retainAll(hosts);
        List<String> changed = found.stream()
                .flatMap(each -> each.steps().stream())
                .filter(RecordedStep::isChange)
                .map(step -> step.entry().host())
                .distinct()
                .sorted()
                .toList();
        if (changed.isEmpty() && lost.isEmpty()) {
            hosts.forEach(run.holds::trust);
            return;
        }
        Reversal reversal = new Reversal(run.playbook.modules(), UndoMode.PUTTING_BACK, false, run.workers, run);
        reversal.takeBack(play.number, found);
        reversal.leftAsIs().stream()
                .map(LeftAsIs::command)
                .distinct()
                .forEach(command -> run.warn("this cannot be undone, and stays: " + command));
        if (reversal.isWhole() && lost.isEmpty()) {
            run.workers.each(List.copyOf(hosts), host -> forgive(host, task));
            // After a restart with nothing to take back, the host is as the failure left it.
            if (found.stream().anyMatch(JournalSteps::hasAnythingToUndo)) {
                hosts.forEach(run.holds::trust);
            }
            run.warn("what the play \"" + play.name + "\" had changed on " + RunState.some(changed) + " was put back");
        } else {
            run.warn("the play \"" + play.name
                    + "\" could not be put back in full; mend what is reported, then apply again or run: rollback "
                    + run.targets.runId());
        }
    }

    /** Where no handler has begun, nothing has read the new files, and nothing need read the old ones again. */
    private Predicate<Entry> wanted(Reach reach, Set<String> hosts) {
        Set<String> begun = hosts.stream().filter(play.run.debts::ranAHandler).collect(Collectors.toSet());
        return entry -> {
            Origin origin = entry.origin();
            boolean isHandler = entry.step() instanceof Step.Followup followup
                    && followup.handler().isPresent();
            boolean concerned = reach == Reach.PLAY || (hosts.contains(origin.forHost()) && !origin.once());
            boolean anyBegun = reach == Reach.PLAY ? !begun.isEmpty() : begun.contains(origin.forHost());
            return origin.playNumber() == play.number && concerned && (anyBegun || !isHandler);
        };
    }

    private List<JournalSteps> read(Journal journal, Predicate<Entry> wanted, boolean withBacklog) {
        Optional<RecordedRun> run = RecordedRun.read(journal.view(), journal.state(), play.run.targets.runId());
        JournalSteps own =
                new JournalSteps(journal, run.map(RecordedRun::lasting).orElse(List.of())).only(wanted);
        List<JournalSteps> backlog = own.steps().stream()
                .filter(step -> withBacklog)
                .map(step -> step.entry().origin().forHost())
                .distinct()
                .flatMap(host -> Backlog.of(journal, run.orElseThrow(), host, play.run.debts.inherited(host)).stream())
                .toList();
        return Stream.concat(Stream.of(own), backlog.stream()).toList();
    }

    private void forgive(String host, Task task) {
        try {
            play.run.debts.forgive(host, play.play, play.position(new Actor(host), task.keywords()));
        } catch (TaskFailure | UnreachableException | InputException e) {
            // A debt that stays costs one needless run of its handler.
        }
    }
}
