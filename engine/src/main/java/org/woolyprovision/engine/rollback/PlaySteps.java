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
record PlaySteps(List<Holding> holdings) {
    private record Turn(String run, int task) {}

    private record Slot(int play, boolean handler, int order) {}

    private record Caller(Slot slot, String host, String item) {
        Caller ofAnyItem() {
            return new Caller(slot, host, "");
        }
    }

    /** Run by run and task by task, backwards; within a task, each journal's chores backwards too. */
    List<List<Chore>> undoings() {
        Map<Turn, List<Chore>> byTask = new TreeMap<>(
                Comparator.comparing(Turn::run).thenComparingInt(Turn::task).reversed());
        for (Holding holding : holdings) {
            for (Chore chore : chores(holding)) {
                byTask.computeIfAbsent(
                                new Turn(
                                        chore.steps().get(0).runId(),
                                        chore.first().origin().taskNumber()),
                                key -> new ArrayList<>())
                        .add(chore);
            }
        }
        byTask.values()
                .forEach(chores -> chores.sort(
                        Comparator.comparing((Chore chore) -> chore.first().time())
                                .reversed()));
        return List.copyOf(byTask.values());
    }

    /** A file that was written several times goes straight back to its first state, where the first write was. */
    private static List<Chore> chores(Holding holding) {
        List<Chore> chores = new ArrayList<>();
        Map<HostPath, List<RecordedStep>> files = new HashMap<>();
        for (RecordedStep step :
                holding.open().stream().filter(PlaySteps::canBeUndone).toList()) {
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
            chores.add(new Chore(holding.journal(), steps));
        }
        return chores;
    }

    private static boolean continues(Step.OnPath change, Step.OnPath earlier) {
        return change.after().checksum().isPresent() && change.before().equals(earlier.after());
    }

    static boolean canBeUndone(RecordedStep step) {
        return step.isChange()
                && !(step.entry().step() instanceof Step.Ran ran && ran.undo().isEmpty());
    }

    /** In the order in which they first ran. There are none where nothing comes back that could be read again. */
    List<List<Chore>> followups() {
        if (holdings.stream().noneMatch(Holding::hasAnythingToUndo)) {
            return List.of();
        }
        Map<Caller, Chore> latest = new LinkedHashMap<>();
        // A host that goes back after the others needs a delegated handler once more.
        Set<Caller> due = new HashSet<>();
        for (Chore chore : inOrder()) {
            Origin origin = chore.first().origin();
            if (chore.first().step() instanceof Step.Followup followup) {
                Caller caller = new Caller(
                        new Slot(origin.playNumber(), followup.handler().isPresent(), followup.order()),
                        origin.once() ? "" : origin.forHost(),
                        followup.item());
                followup.call().ifPresent(call -> latest.put(caller, chore));
                if (chore.steps().get(0).undoneBy().isEmpty()) {
                    due.add(caller.ofAnyItem());
                }
            }
        }
        latest.keySet().removeIf(caller -> !due.contains(caller.ofAnyItem()));
        Map<Slot, List<Chore>> bySlot = new TreeMap<>(
                Comparator.comparingInt(Slot::play).thenComparing(Slot::handler).thenComparingInt(Slot::order));
        latest.forEach((caller, chore) ->
                bySlot.computeIfAbsent(caller.slot(), key -> new ArrayList<>()).add(chore));
        return List.copyOf(bySlot.values());
    }

    /** Commands with no undo, but for those of a followup, which is repeated. */
    List<LeftAsIs> irreversible() {
        List<LeftAsIs> left = new ArrayList<>();
        boolean repeats = !followups().isEmpty();
        for (Holding holding : holdings) {
            Set<String> repeated = holding.steps().stream()
                    .map(RecordedStep::entry)
                    .filter(entry -> entry.step() instanceof Step.Followup followup
                            && followup.call().isPresent())
                    .map(entry -> entry.origin().task())
                    .collect(Collectors.toSet());
            for (RecordedStep step : holding.open()) {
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
        return holdings.stream()
                .filter(holding -> holding.journal().machine().equals(journal.machine()))
                .flatMap(holding -> chores(holding).stream())
                .flatMap(chore -> chore.first().step() instanceof Step.OnPath change
                                && change.before().kind() == Kind.ABSENT
                        ? Stream.of(change.path())
                        : Stream.empty())
                .collect(Collectors.toSet());
    }

    /** The handlers that each of a journal's hosts owes while its files are on their way back. */
    static Map<String, Set<String>> debts(Holding holding) {
        Map<String, Set<String>> debts = new LinkedHashMap<>();
        for (RecordedStep step : holding.open()) {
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
    static List<RecordedStep> rest(Holding holding) {
        return holding.open().stream().filter(step -> !canBeUndone(step)).toList();
    }

    private List<Chore> inOrder() {
        return holdings.stream()
                .flatMap(holding -> holding.steps().stream().map(step -> new Chore(holding.journal(), List.of(step))))
                .sorted(Comparator.comparing(chore -> chore.first().time()))
                .toList();
    }
}
