package org.woolyprovision.engine.rollback;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.woolyprovision.engine.host.Workers;
import org.woolyprovision.engine.journal.Origin;
import org.woolyprovision.engine.module.ModuleRegistry;
import org.woolyprovision.engine.module.Rereading;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.engine.report.HostResult;
import org.woolyprovision.engine.report.Status;
import org.woolyprovision.engine.report.TaskReport;
import org.woolyprovision.engine.transport.UnreachableException;

/**
 * Takes plays back, one at a time: first their changes on all hosts, backwards, then what must read its files again. A
 * step is marked once it is undone, so a second try goes on where the first has stopped.
 */
public final class Reversal {
    private final UndoRunner runner;
    private final Workers workers;
    private final Audience audience;
    private final List<LeftAsIs> leftAsIs = new ArrayList<>();
    private final Set<String> troubled = ConcurrentHashMap.newKeySet();

    /** The run that a reversal is part of. */
    public interface Audience {
        void taskFinished(TaskReport task);

        default int nextTaskNumber() {
            return 0;
        }

        /** A host's variable as it is now, as text. */
        default Optional<String> variable(String host, String name) {
            return Optional.empty();
        }

        default void taskStarted(String name, List<String> hosts) {}

        default void hostFinished(String host) {}

        default boolean isInterrupted() {
            return false;
        }
    }

    public Reversal(ModuleRegistry modules, UndoMode mode, boolean dryRun, Workers workers, Audience audience) {
        this.runner = new UndoRunner(modules, mode, dryRun);
        this.workers = workers;
        this.audience = audience;
    }

    public List<LeftAsIs> leftAsIs() {
        return List.copyOf(leftAsIs);
    }

    /** The hosts on which something has gone wrong. */
    public Set<String> troubled() {
        return Set.copyOf(troubled);
    }

    /** Whether all has gone well so far. */
    public boolean isWhole() {
        return troubled.isEmpty() && !audience.isInterrupted();
    }

    /**
     * A dry run goes on past trouble, to show all of it.
     *
     * @param number the play's number in the run that does this
     * @param perJournal the steps of one play
     */
    public void takeBack(int number, List<JournalSteps> perJournal) {
        PlaySteps steps = new PlaySteps(perJournal);
        List<List<UndoStep>> followups = steps.followups();
        if (runner.mode() != UndoMode.PUTTING_BACK && isWhole()) {
            followups.forEach(undoSteps -> quietly(
                    name("Before undoing", undoSteps),
                    undoSteps,
                    undoStep -> runner.ask(
                            undoStep, new Rereading.Prospect(steps.removals(undoStep.journal()), !runner.dryRun()))));
            if (!isWhole() && !runner.dryRun()) {
                return;
            }
        }
        if (!followups.isEmpty()) {
            inJournals(perJournal, journalSteps -> PlaySteps.debts(journalSteps).forEach(journalSteps.journal()::owe));
        }
        String verb = runner.mode() == UndoMode.PUTTING_BACK ? "Put back" : "Undo";
        steps.undoings()
                .forEach(undoSteps -> each(
                        name(verb, undoSteps),
                        undoSteps,
                        false,
                        undoStep -> runner.undo(undoStep, origin(number, name(verb, undoSteps), undoStep))));
        repeat(number, followups);
        leftAsIs.addAll(steps.irreversible());
        if (isWhole()) {
            inJournals(perJournal, journalSteps -> {
                if (!followups.isEmpty()) {
                    PlaySteps.debts(journalSteps).forEach(journalSteps.journal()::settle);
                }
                journalSteps.journal().markUndone(PlaySteps.rest(journalSteps));
            });
        }
    }

    /** What runs once for all hosts needs all their files back, and what comes after it needs it to have worked. */
    private void repeat(int number, List<List<UndoStep>> followups) {
        boolean neededByAll = runner.dryRun();
        for (List<UndoStep> undoSteps : followups) {
            Origin was = undoSteps.get(0).first().origin();
            if (!isWhole() && (neededByAll || was.once())) {
                return;
            }
            each(
                    was.task(),
                    undoSteps,
                    true,
                    undoStep -> runner.repeat(
                            undoStep,
                            origin(number, was.task(), undoStep),
                            name -> audience.variable(undoStep.first().host(), name)));
            neededByAll = runner.dryRun() || was.once();
        }
    }

    /** Does something in each journal that has open steps, and reports only where that fails. */
    public void inJournals(List<JournalSteps> perJournal, Consumer<JournalSteps> work) {
        Map<UndoStep, JournalSteps> undoSteps = new LinkedHashMap<>();
        perJournal.stream()
                .filter(journalSteps -> !journalSteps.open().isEmpty())
                .forEach(journalSteps -> undoSteps.put(
                        new UndoStep(journalSteps.journal(), journalSteps.open().subList(0, 1)), journalSteps));
        quietly("Keep the journal", List.copyOf(undoSteps.keySet()), undoStep -> {
            try {
                work.accept(Objects.requireNonNull(undoSteps.get(undoStep)));
                return HostResults.of(undoStep.first().host(), Status.OK, "");
            } catch (TaskFailure | UnreachableException e) {
                return HostResults.ofFault(undoStep.first().host(), e);
            }
        });
    }

    private static String name(String verb, List<UndoStep> undoSteps) {
        return verb + " \"" + undoSteps.get(0).first().origin().task() + "\"";
    }

    private Origin origin(int number, String task, UndoStep undoStep) {
        Origin was = undoStep.first().origin();
        return new Origin(
                number,
                was.play(),
                audience.nextTaskNumber(),
                task,
                was.source(),
                was.forHost(),
                was.once(),
                runner.mode() == UndoMode.PUTTING_BACK);
    }

    private void each(String name, List<UndoStep> undoSteps, boolean handler, Function<UndoStep, HostResult> work) {
        report(name, undoSteps, handler, results(name, undoSteps, work));
    }

    private void quietly(String name, List<UndoStep> undoSteps, Function<UndoStep, HostResult> work) {
        report(
                name,
                undoSteps,
                false,
                results(name, undoSteps, work).stream()
                        .filter(UndoRunner::isTrouble)
                        .toList());
    }

    /** Machines work side by side, and each in order. One that has had trouble does no more. */
    private List<HostResult> results(String name, List<UndoStep> undoSteps, Function<UndoStep, HostResult> work) {
        if (audience.isInterrupted()) {
            return List.of();
        }
        Map<String, List<UndoStep>> byMachine = undoSteps.stream()
                .collect(Collectors.groupingBy(undoStep -> undoStep.journal().machine()));
        audience.taskStarted(
                name,
                undoSteps.stream()
                        .map(undoStep -> undoStep.first().host())
                        .distinct()
                        .toList());
        return workers.map(List.copyOf(byMachine.values()), own -> inOrder(own, work)).stream()
                .flatMap(List::stream)
                .sorted(Comparator.comparing(HostResult::host))
                .toList();
    }

    private List<HostResult> inOrder(List<UndoStep> undoSteps, Function<UndoStep, HostResult> work) {
        List<HostResult> results = new ArrayList<>();
        for (UndoStep undoStep : undoSteps) {
            if (runner.dryRun() || !troubled.contains(undoStep.first().host())) {
                HostResult result = work.apply(undoStep);
                if (UndoRunner.isTrouble(result)) {
                    troubled.add(result.host());
                }
                results.add(result);
            }
        }
        undoSteps.forEach(undoStep -> audience.hostFinished(undoStep.first().host()));
        return results;
    }

    private void report(String name, List<UndoStep> undoSteps, boolean handler, List<HostResult> results) {
        if (!results.isEmpty()) {
            Origin origin = undoSteps.get(0).first().origin();
            audience.taskFinished(new TaskReport(origin.play(), name, "rollback", origin.source(), handler, results));
        }
    }
}
