package org.woolyprovision.engine.run;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.expression.UnknownValueException;
import org.woolyprovision.engine.expression.Values;
import org.woolyprovision.engine.host.Journal;
import org.woolyprovision.engine.journal.Origin;
import org.woolyprovision.engine.journal.RecordedRun;
import org.woolyprovision.engine.journal.RecordedStep;
import org.woolyprovision.engine.journal.Step;
import org.woolyprovision.engine.module.ModuleRegistry;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.engine.playbook.Task;
import org.woolyprovision.engine.rollback.Holding;
import org.woolyprovision.engine.rollback.LeftAsIs;
import org.woolyprovision.engine.rollback.Manner;
import org.woolyprovision.engine.rollback.Reversal;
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
        Map<Reach, List<String>> hosts = failed.stream()
                .collect(Collectors.groupingBy(
                        actor -> reach(actor, task), Collectors.mapping(Actor::host, Collectors.toList())));
        if (hosts.containsKey(Reach.PLAY)) {
            boolean any = play.started().stream().anyMatch(play.run.debts::ranAHandler);
            takeBack(play.started(), origin -> true, origin -> any, task);
            play.run.stop("\""
                    + PlayState.label(
                            task, play.settings(failed.get(0), task.keywords()).scope()) + "\" failed, and " + VARIABLE
                    + " is play");
        } else if (hosts.containsKey(Reach.HOST)) {
            List<String> own = Objects.requireNonNull(hosts.get(Reach.HOST));
            Set<String> names = Set.copyOf(own);
            takeBack(
                    own,
                    origin -> names.contains(origin.forHost()) && !origin.once(),
                    origin -> play.run.debts.ranAHandler(origin.forHost()),
                    task);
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

    /** Where no handler has begun, nothing has read the new files, and nothing need read the old ones again. */
    private void takeBack(List<String> hosts, Predicate<Origin> concerns, Predicate<Origin> handlersBegun, Task task) {
        RunState run = play.run;
        List<String> lost = Collections.synchronizedList(new ArrayList<>());
        List<Holding> holdings = run.workers.map(
                run.targets.written(),
                journal -> read(journal, lost)
                        .only(entry -> entry.origin().playNumber() == play.index && concerns.test(entry.origin()))
                        .only(entry -> !(entry.step() instanceof Step.Followup followup)
                                || followup.handler().isEmpty()
                                || handlersBegun.test(entry.origin())));
        lost.retainAll(hosts);
        List<String> changed = holdings.stream()
                .flatMap(holding -> holding.steps().stream())
                .filter(RecordedStep::isChange)
                .map(step -> step.entry().host())
                .distinct()
                .sorted()
                .toList();
        if (changed.isEmpty() && lost.isEmpty()) {
            return;
        }
        Reversal reversal = new Reversal(ModuleRegistry.load(), Manner.PUTTING_BACK, false, run.workers, run);
        reversal.takeBack(play.index, holdings);
        reversal.leftAsIs().stream()
                .map(LeftAsIs::command)
                .distinct()
                .forEach(command -> run.warn("this cannot be undone, and stays: " + command));
        if (reversal.isWhole() && lost.isEmpty()) {
            run.workers.each(hosts, host -> forgive(host, task));
            run.warn("what the play \"" + play.name + "\" had changed on " + RunState.some(changed) + " was put back");
        } else {
            run.warn("the play \"" + play.name
                    + "\" could not be put back in full; mend what is reported, then apply again or run: rollback "
                    + run.targets.runId());
        }
    }

    private Holding read(Journal journal, List<String> lost) {
        try {
            return new Holding(
                    journal,
                    RecordedRun.read(journal.view(), journal.state(), play.run.targets.runId())
                            .map(RecordedRun::lasting)
                            .orElse(List.of()));
        } catch (TaskFailure | UnreachableException e) {
            lost.add(journal.host());
            return new Holding(journal, List.of());
        }
    }

    private void forgive(String host, Task task) {
        try {
            play.run.debts.forgive(host, play.play, play.position(new Actor(host), task.keywords()));
        } catch (TaskFailure | UnreachableException | InputException e) {
            // A debt that stays costs one needless run of its handler.
        }
    }
}
