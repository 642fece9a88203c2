package org.woolyprovision.engine.rollback;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.engine.host.Journal;
import org.woolyprovision.engine.host.view.Subtrees;
import org.woolyprovision.engine.journal.Entry;
import org.woolyprovision.engine.journal.Origin;
import org.woolyprovision.engine.journal.RecordedStep;
import org.woolyprovision.engine.journal.Step;
import org.woolyprovision.engine.plan.FileState.Kind;
import org.woolyprovision.engine.plan.HostPath;

/** Sorts what the journals hold of one play into the order in which it is taken back. */
record PlaySteps(List<JournalSteps> perJournal) {
    private record Turn(String run, int task) {}

    private record Slot(int play, boolean handler, int order) {}

    private record Caller(Slot slot, String host, String item) {
        Caller ofAnyItem() {
            return new Caller(slot, host, "");
        }
    }

    /** Run by run and task by task, backwards; within a task, each journal's chores backwards too. */
    List<List<UndoStep>> undoings() {
        Map<Turn, List<UndoStep>> byTask = new TreeMap<>(
                Comparator.comparing(Turn::run).thenComparingInt(Turn::task).reversed());
        for (JournalSteps journalSteps : perJournal) {
            for (UndoStep undoStep : undoSteps(journalSteps)) {
                byTask.computeIfAbsent(
                                new Turn(
                                        undoStep.steps().get(0).runId(),
                                        undoStep.first().origin().taskNumber()),
                                key -> new ArrayList<>())
                        .add(undoStep);
            }
        }
        byTask.values()
                .forEach(undoSteps -> undoSteps.sort(Comparator.comparing(
                                (UndoStep undoStep) -> undoStep.first().time())
                        .reversed()));
        return List.copyOf(byTask.values());
    }

    /** A file that was written several times goes straight back to its first state, where the first write was. */
    private static List<UndoStep> undoSteps(JournalSteps journalSteps) {
        List<UndoStep> undoSteps = new ArrayList<>();
        Map<HostPath, List<RecordedStep>> files = new HashMap<>();
        for (RecordedStep step :
                journalSteps.open().stream().filter(PlaySteps::canBeUndone).toList()) {
            List<RecordedStep> steps = new ArrayList<>(List.of(step));
            if (step.entry().step() instanceof Step.OnPath change) {
                List<RecordedStep> earlier = files.get(change.path());
                if (earlier != null && continues(change, PathUndo.changeOf(earlier.get(earlier.size() - 1)))) {
                    earlier.add(step);
                    continue;
                }
                files.keySet().removeIf(path -> Subtrees.contains(change.path(), path));
                if (change.after().checksum().isPresent()
                        && (change.before().kind() == Kind.FILE
                                || change.before().kind() == Kind.ABSENT)) {
                    files.put(change.path(), steps);
                }
            }
            undoSteps.add(new UndoStep(journalSteps.journal(), steps));
        }
        return undoSteps;
    }

    private static boolean continues(Step.OnPath change, Step.OnPath earlier) {
        return change.after().checksum().isPresent() && change.before().equals(earlier.after());
    }

    static boolean canBeUndone(RecordedStep step) {
        return step.isChange()
                && !(step.entry().step() instanceof Step.Ran ran && ran.undo().isEmpty());
    }

    /** In the order in which they first ran. There are none where nothing comes back that could be read again. */
    List<List<UndoStep>> followups() {
        if (perJournal.stream().noneMatch(JournalSteps::hasAnythingToUndo)) {
            return List.of();
        }
        Map<Caller, UndoStep> latest = new LinkedHashMap<>();
        // A host that goes back after the others needs a delegated handler once more.
        Set<Caller> due = new HashSet<>();
        for (UndoStep undoStep : inOrder()) {
            Origin origin = undoStep.first().origin();
            if (undoStep.first().step() instanceof Step.Followup followup) {
                Caller caller = new Caller(
                        new Slot(origin.playNumber(), followup.handler().isPresent(), followup.order()),
                        origin.once() ? "" : origin.forHost(),
                        followup.item());
                followup.call().ifPresent(call -> latest.put(caller, undoStep));
                if (undoStep.steps().get(0).undoneBy().isEmpty()) {
                    due.add(caller.ofAnyItem());
                }
            }
        }
        latest.keySet().removeIf(caller -> !due.contains(caller.ofAnyItem()));
        Map<Slot, List<UndoStep>> bySlot = new TreeMap<>(
                Comparator.comparingInt(Slot::play).thenComparing(Slot::handler).thenComparingInt(Slot::order));
        latest.forEach((caller, undoStep) ->
                bySlot.computeIfAbsent(caller.slot(), key -> new ArrayList<>()).add(undoStep));
        return List.copyOf(bySlot.values());
    }

    /** Commands with no undo, but for those of a followup, which is repeated. */
    List<LeftAsIs> irreversible() {
        List<LeftAsIs> left = new ArrayList<>();
        boolean repeats = !followups().isEmpty();
        for (JournalSteps journalSteps : perJournal) {
            Set<String> repeated = journalSteps.steps().stream()
                    .map(RecordedStep::entry)
                    .filter(entry -> entry.step() instanceof Step.Followup followup
                            && followup.call().isPresent())
                    .map(entry -> entry.origin().task())
                    .collect(Collectors.toSet());
            for (RecordedStep step : journalSteps.open()) {
                Entry entry = step.entry();
                if (entry.step() instanceof Step.Ran ran
                        && ran.undo().isEmpty()
                        && !(repeats && repeated.contains(entry.origin().task()))) {
                    left.add(new LeftAsIs(
                            entry.host(),
                            entry.origin().task(),
                            entry.secret() ? "(hidden by no_log)" : ran.description()));
                }
            }
        }
        return left;
    }

    Set<HostPath> removals(Journal journal) {
        return perJournal.stream()
                .filter(journalSteps -> journalSteps.journal().machine().equals(journal.machine()))
                .flatMap(journalSteps -> undoSteps(journalSteps).stream())
                .flatMap(undoStep -> undoStep.first().step() instanceof Step.OnPath change
                                && change.before().kind() == Kind.ABSENT
                        ? Stream.of(change.path())
                        : Stream.empty())
                .collect(Collectors.toSet());
    }

    /** The handlers that each of a journal's hosts owes while its files are on their way back. */
    static Map<String, Set<String>> debts(JournalSteps journalSteps) {
        Map<String, Set<String>> debts = new LinkedHashMap<>();
        for (RecordedStep step : journalSteps.open()) {
            Entry entry = step.entry();
            if (entry.step() instanceof Step.Followup followup
                    && entry.host().equals(entry.origin().forHost())
                    && !entry.secret()) {
                followup.handler().ifPresent(debts.computeIfAbsent(entry.host(), key -> new LinkedHashSet<>())::add);
            }
        }
        return debts;
    }

    /** The steps that are done with once the followups have run. */
    static List<RecordedStep> rest(JournalSteps journalSteps) {
        return journalSteps.open().stream().filter(step -> !canBeUndone(step)).toList();
    }

    private List<UndoStep> inOrder() {
        return perJournal.stream()
                .flatMap(journalSteps ->
                        journalSteps.steps().stream().map(step -> new UndoStep(journalSteps.journal(), List.of(step))))
                .sorted(Comparator.comparing(undoStep -> undoStep.first().time()))
                .toList();
    }
}
