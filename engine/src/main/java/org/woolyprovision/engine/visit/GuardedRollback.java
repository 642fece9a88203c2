package org.woolyprovision.engine.visit;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.woolyprovision.engine.guard.GuardedHost;
import org.woolyprovision.engine.guard.GuardedRun;
import org.woolyprovision.engine.guard.Holds;
import org.woolyprovision.engine.guard.Policy;
import org.woolyprovision.engine.guard.Rollout;
import org.woolyprovision.engine.host.Journal;
import org.woolyprovision.engine.host.Visibility;
import org.woolyprovision.engine.journal.Entry;
import org.woolyprovision.engine.journal.Origin;
import org.woolyprovision.engine.journal.RecordedStep;
import org.woolyprovision.engine.journal.Step;
import org.woolyprovision.engine.module.BoundCall;
import org.woolyprovision.engine.module.ModuleRegistry;
import org.woolyprovision.engine.rollback.JournalSteps;
import org.woolyprovision.engine.rollback.Reversal;

/** Takes a run back under the guards that it took, steered by the variables as they are now. */
final class GuardedRollback {
    private final Reversal reversal;
    private final GuardedRun guardedRun;
    private final Holds holds;
    private final List<JournalSteps> perJournal;
    private final Map<String, List<Entry>> guards = new TreeMap<>();
    private final List<GuardedHost> guardedHosts = new ArrayList<>();

    /** @throws InputException if a variable or a guard's record is wrong */
    GuardedRollback(JournalSurvey survey, Reversal reversal, GuardedRun guardedRun, List<JournalSteps> perJournal) {
        this.reversal = reversal;
        this.guardedRun = guardedRun;
        this.holds = new Holds(survey.workers, guardedRun);
        this.perJournal = perJournal;
        Map<String, Journal> journals = new HashMap<>();
        for (JournalSteps journalSteps : perJournal) {
            journalSteps.steps().stream()
                    .filter(step -> step.undoneBy().isEmpty() && step.entry().step() instanceof Step.Guarded)
                    .map(RecordedStep::entry)
                    .forEach(entry -> {
                        guards.computeIfAbsent(entry.host(), host -> new ArrayList<>())
                                .add(entry);
                        journals.put(entry.host(), journalSteps.journal());
                    });
        }
        guards.forEach((host, entries) -> guardedHosts.add(new GuardedHost(
                host,
                Objects.requireNonNull(journals.get(host)).as(entries.get(0).user()),
                entries.stream().map(entry -> recall(survey.modules, entry)).toList(),
                entries.get(0).origin(),
                Policy.read(guardOf(entries.get(0)).settings(), survey.variablesOf(host)),
                false)));
    }

    private static Step.Guarded guardOf(Entry entry) {
        return (Step.Guarded) entry.step();
    }

    private static BoundCall recall(ModuleRegistry modules, Entry entry) {
        Step.Guarded guard = guardOf(entry);
        BoundCall call = modules.recall(
                guard.call().module(), guard.call().arguments(), entry.origin().source());
        return guard.reversed() ? call : call.reversed();
    }

    void preview(boolean together) {
        if (!guardedHosts.isEmpty()) {
            rollout(together).preview();
        }
    }

    /**
     * Returns which steps had their turn.
     *
     * @param together whether the run reloaded something for all hosts, so that none can go back alone
     */
    Predicate<Entry> run(boolean together, Consumer<List<JournalSteps>> takeBack) {
        if (guardedHosts.isEmpty()) {
            takeBack.accept(perJournal);
            return entry -> true;
        }
        try {
            return together ? together(takeBack) : inBatches(takeBack);
        } finally {
            holds.finish(true);
        }
    }

    private Rollout rollout(boolean together) {
        return new Rollout(holds, guardedHosts, together ? Rollout.Pace.TOGETHER : Rollout.Pace.BATCHES);
    }

    private Predicate<Entry> together(Consumer<List<JournalSteps>> takeBack) {
        Rollout rollout = rollout(true);
        // The plays after the last guard may be what has silenced it, as when a scheduler died of its new files.
        int last = rollout.canLook()
                ? Integer.MAX_VALUE
                : guards.values().stream()
                        .flatMap(List::stream)
                        .mapToInt(entry -> entry.origin().playNumber())
                        .max()
                        .orElseThrow();
        takeBack.accept(only(entry -> entry.origin().playNumber() > last));
        boolean done = reversal.isWhole()
                && !rollout.run(batch ->
                                work(batch, takeBack, entry -> entry.origin().playNumber() <= last))
                        .isEmpty();
        return entry -> done;
    }

    private Predicate<Entry> inBatches(Consumer<List<JournalSteps>> takeBack) {
        Set<String> admitted = rollout(false).run(batch -> {
            Set<String> hosts = batch.stream().map(GuardedHost::host).collect(Collectors.toSet());
            return work(
                    batch,
                    takeBack,
                    entry -> hosts.contains(entry.origin().forHost())
                            && !entry.origin().once());
        });
        Predicate<Entry> rest = entry -> entry.origin().once()
                ? admitted.size() == guardedHosts.size()
                : !guards.containsKey(entry.origin().forHost());
        if (reversal.isWhole()) {
            takeBack.accept(only(rest));
        }
        return rest.or(entry ->
                !entry.origin().once() && admitted.contains(entry.origin().forHost()));
    }

    private Set<String> work(List<GuardedHost> batch, Consumer<List<JournalSteps>> takeBack, Predicate<Entry> which) {
        Map<String, GuardedHost> byHost =
                batch.stream().collect(Collectors.toMap(GuardedHost::host, guardedHost -> guardedHost));
        // Whoever takes this rollback back needs the guards too.
        reversal.inJournals(
                only(entry -> entry.step() instanceof Step.Guarded && byHost.containsKey(entry.host())),
                journalSteps -> journalSteps.steps().stream()
                        .map(RecordedStep::entry)
                        .forEach(entry -> {
                            Step.Guarded guard = guardOf(entry);
                            Objects.requireNonNull(byHost.get(entry.host()))
                                    .session()
                                    .note(
                                            Origin.of(
                                                    entry.origin().play(),
                                                    entry.origin().task(),
                                                    entry.host()),
                                            Visibility.FULL,
                                            new Step.Guarded(guard.call(), guard.settings(), !guard.reversed()));
                        }));
        takeBack.accept(only(which));
        byHost.keySet().stream()
                .filter(host -> guardedRun.isStopped() || reversal.troubled().contains(host))
                .forEach(host -> holds.doubt(host, false));
        return reversal.troubled();
    }

    private List<JournalSteps> only(Predicate<Entry> which) {
        return perJournal.stream().map(journalSteps -> journalSteps.only(which)).toList();
    }
}
