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
    private final ChoreRunner runner;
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

    public Reversal(ModuleRegistry modules, Manner manner, boolean dryRun, Workers workers, Audience audience) {
        this.runner = new ChoreRunner(modules, manner, dryRun);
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
     * @param holdings the steps of one play
     */
    public void takeBack(int number, List<Holding> holdings) {
        PlaySteps steps = new PlaySteps(holdings);
        List<List<Chore>> followups = steps.followups();
        if (runner.manner() != Manner.PUTTING_BACK && isWhole()) {
            followups.forEach(chores -> quietly(
                    name("Before undoing", chores),
                    chores,
                    chore -> runner.ask(
                            chore, new Rereading.Prospect(steps.removals(chore.journal()), !runner.dryRun()))));
            if (!isWhole() && !runner.dryRun()) {
                return;
            }
        }
        if (!followups.isEmpty()) {
            inJournals(holdings, holding -> PlaySteps.debts(holding).forEach(holding.journal()::owe));
        }
        String verb = runner.manner() == Manner.PUTTING_BACK ? "Put back" : "Undo";
        steps.undoings()
                .forEach(chores -> each(
                        name(verb, chores),
                        chores,
                        false,
                        chore -> runner.undo(chore, origin(number, name(verb, chores), chore))));
        repeat(number, followups);
        leftAsIs.addAll(steps.irreversible());
        if (isWhole()) {
            inJournals(holdings, holding -> {
                if (!followups.isEmpty()) {
                    PlaySteps.debts(holding).forEach(holding.journal()::settle);
                }
                holding.journal().markUndone(PlaySteps.rest(holding));
            });
        }
    }

    /** What runs once for all hosts needs all their files back, and what comes after it needs it to have worked. */
    private void repeat(int number, List<List<Chore>> followups) {
        boolean neededByAll = runner.dryRun();
        for (List<Chore> chores : followups) {
            Origin was = chores.get(0).first().origin();
            if (!isWhole() && (neededByAll || was.once())) {
                return;
            }
            each(
                    was.task(),
                    chores,
                    true,
                    chore -> runner.repeat(
                            chore,
                            origin(number, was.task(), chore),
                            name -> audience.variable(chore.first().host(), name)));
            neededByAll = runner.dryRun() || was.once();
        }
    }

    /** Does something in each journal that has open steps, and reports only where that fails. */
    public void inJournals(List<Holding> holdings, Consumer<Holding> work) {
        Map<Chore, Holding> chores = new LinkedHashMap<>();
        holdings.stream()
                .filter(holding -> !holding.open().isEmpty())
                .forEach(holding ->
                        chores.put(new Chore(holding.journal(), holding.open().subList(0, 1)), holding));
        quietly("Keep the journal", List.copyOf(chores.keySet()), chore -> {
            try {
                work.accept(Objects.requireNonNull(chores.get(chore)));
                return HostResults.of(chore.first().host(), Status.OK, "");
            } catch (TaskFailure | UnreachableException e) {
                return HostResults.ofFault(chore.first().host(), e);
            }
        });
    }

    private static String name(String verb, List<Chore> chores) {
        return verb + " \"" + chores.get(0).first().origin().task() + "\"";
    }

    private Origin origin(int number, String task, Chore chore) {
        Origin was = chore.first().origin();
        return new Origin(
                number,
                was.play(),
                audience.nextTaskNumber(),
                task,
                was.source(),
                was.forHost(),
                was.once(),
                runner.manner() == Manner.PUTTING_BACK);
    }

    private void each(String name, List<Chore> chores, boolean handler, Function<Chore, HostResult> work) {
        report(name, chores, handler, results(name, chores, work));
    }

    private void quietly(String name, List<Chore> chores, Function<Chore, HostResult> work) {
        report(
                name,
                chores,
                false,
                results(name, chores, work).stream()
                        .filter(ChoreRunner::isTrouble)
                        .toList());
    }

    /** Machines work side by side, and each in order. One that has had trouble does no more. */
    private List<HostResult> results(String name, List<Chore> chores, Function<Chore, HostResult> work) {
        if (audience.isInterrupted()) {
            return List.of();
        }
        Map<String, List<Chore>> byMachine = chores.stream()
                .collect(Collectors.groupingBy(chore -> chore.journal().machine()));
        audience.taskStarted(
                name,
                chores.stream().map(chore -> chore.first().host()).distinct().toList());
        return workers.map(List.copyOf(byMachine.values()), own -> inOrder(own, work)).stream()
                .flatMap(List::stream)
                .sorted(Comparator.comparing(HostResult::host))
                .toList();
    }

    private List<HostResult> inOrder(List<Chore> chores, Function<Chore, HostResult> work) {
        List<HostResult> results = new ArrayList<>();
        for (Chore chore : chores) {
            if (runner.dryRun() || !troubled.contains(chore.first().host())) {
                HostResult result = work.apply(chore);
                if (ChoreRunner.isTrouble(result)) {
                    troubled.add(result.host());
                }
                results.add(result);
            }
        }
        chores.forEach(chore -> audience.hostFinished(chore.first().host()));
        return results;
    }

    private void report(String name, List<Chore> chores, boolean handler, List<HostResult> results) {
        if (!results.isEmpty()) {
            Origin origin = chores.get(0).first().origin();
            audience.taskFinished(new TaskReport(origin.play(), name, "rollback", origin.source(), handler, results));
        }
    }
}
