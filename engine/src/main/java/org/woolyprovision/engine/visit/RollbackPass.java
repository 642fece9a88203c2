package org.woolyprovision.engine.visit;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.expression.Values;
import org.woolyprovision.engine.guard.GuardedRun;
import org.woolyprovision.engine.host.RunInfo;
import org.woolyprovision.engine.journal.Entry;
import org.woolyprovision.engine.report.HostResult;
import org.woolyprovision.engine.report.RunListener;
import org.woolyprovision.engine.report.RunReport;
import org.woolyprovision.engine.report.Status;
import org.woolyprovision.engine.report.TaskReport;
import org.woolyprovision.engine.rollback.JournalSteps;
import org.woolyprovision.engine.rollback.LeftAsIs;
import org.woolyprovision.engine.rollback.PastRun;
import org.woolyprovision.engine.rollback.Reversal;
import org.woolyprovision.engine.rollback.UndoMode;

/** One pass of a rollback over its hosts, dry or real: the plays backwards, up to the first that meets trouble. */
final class RollbackPass implements Reversal.Audience, GuardedRun {

    private final JournalSurvey survey;
    private final RunInfo info;
    private final boolean dryRun;
    private final boolean looksAtJobs;
    private final RunListener listener;
    private final BooleanSupplier interrupted;
    private final Reversal reversal;
    private final List<TaskReport> tasks = new ArrayList<>();
    private final List<HostResult> outOfReach = new ArrayList<>();
    private final Set<String> hosts = new LinkedHashSet<>();
    private final Set<String> hostsWithSteps = new LinkedHashSet<>();
    private Optional<String> stopped = Optional.empty();

    RollbackPass(
            JournalSurvey survey,
            RunInfo info,
            UndoMode mode,
            boolean dryRun,
            RunListener listener,
            BooleanSupplier interrupted) {
        this.survey = survey;
        this.info = info;
        this.dryRun = dryRun;
        this.looksAtJobs = !listener.equals(RunListener.SILENT);
        this.listener = listener;
        this.interrupted = interrupted;
        this.reversal = new Reversal(survey.modules, mode, dryRun, survey.workers, this);
    }

    /** {@code lost} are the hosts that an earlier pass could not reach, and this one has not asked. */
    void over(Optional<PastRun> target, List<HostResult> lost) {
        Optional<PastRun> whole = target.flatMap(run -> survey.find(run.id(), survey.delegates(run, false)));
        List<HostResult> problems = new RollbackChecks(survey, dryRun).problems(whole, lost);
        problems.stream()
                .filter(problem -> problem.status() == Status.UNREACHABLE)
                .forEach(outOfReach::add);
        if (!problems.isEmpty()) {
            taskFinished(JournalSurvey.asTask(problems));
        }
        if (whole.isEmpty() || problems.size() > outOfReach.size()) {
            stopped = Optional.of("nothing was taken back");
        } else {
            takeBack(whole.get());
        }
    }

    /** Reports the hosts that could not be read, and does nothing. */
    void refuse(String why) {
        taskFinished(JournalSurvey.asTask(survey.problems(List.of())));
        stopped = Optional.of(why);
    }

    private void takeBack(PastRun run) {
        List<JournalSteps> perJournal = run.parts().entrySet().stream()
                .map(part -> new JournalSteps(part.getKey(), part.getValue().lasting()).only(this::isChosen))
                .toList();
        perJournal.stream()
                .filter(journalSteps -> !journalSteps.steps().isEmpty())
                .forEach(journalSteps ->
                        hostsWithSteps.add(journalSteps.journal().host()));
        hostsWithSteps.addAll(survey.delegates(run, true));
        perJournal.forEach(journalSteps ->
                journalSteps.steps().forEach(step -> hosts.add(step.entry().host())));
        reversal.inJournals(perJournal, journalSteps -> journalSteps.journal().lock());
        Predicate<Entry> done =
                underGuard(perJournal, !survey.delegates(run, true).isEmpty());
        if (reversal.isWhole()) {
            reversal.inJournals(perJournal, journalSteps -> {
                if (journalSteps
                        .only(done)
                        .steps()
                        .equals(Objects.requireNonNull(run.parts().get(journalSteps.journal()))
                                .lasting())) {
                    journalSteps.journal().markRunUndone(run.id());
                }
            });
        } else if (!dryRun || isInterrupted()) {
            stopped = Optional.of(
                    isInterrupted()
                            ? "the rollback was interrupted"
                            : "the earlier plays stay as they are, since this one may still need them");
        }
    }

    /** Returns which steps had their turn. */
    private Predicate<Entry> underGuard(List<JournalSteps> perJournal, boolean together) {
        GuardedRollback guarded = new GuardedRollback(survey, reversal, this, perJournal);
        if (!dryRun) {
            return guarded.run(together, this::takePlaysBack);
        }
        // The silent trial before a real pass leaves the jobs to that one, which can wait for them.
        if (looksAtJobs) {
            guarded.preview(together);
        }
        takePlaysBack(perJournal);
        return entry -> true;
    }

    /** A play that only restarts does so for the files of the play before it, and goes back together with that one. */
    private void takePlaysBack(List<JournalSteps> perJournal) {
        NavigableMap<Integer, String> plays = new TreeMap<>(Comparator.reverseOrder());
        perJournal.forEach(journalSteps -> journalSteps
                .steps()
                .forEach(step -> plays.put(
                        step.entry().origin().playNumber(),
                        step.entry().origin().play())));
        Set<Integer> together = new HashSet<>();
        int done = 0;
        for (Map.Entry<Integer, String> play : plays.entrySet()) {
            together.add(play.getKey());
            List<JournalSteps> own = perJournal.stream()
                    .map(journalSteps -> journalSteps.only(
                            entry -> together.contains(entry.origin().playNumber())))
                    .toList();
            boolean due = own.stream().anyMatch(JournalSteps::hasAnythingToUndo)
                    || play.getKey().equals(plays.lastKey());
            if (due && (dryRun || reversal.isWhole())) {
                listener.playStarted(
                        play.getValue(),
                        own.stream()
                                .flatMap(journalSteps -> journalSteps.steps().stream())
                                .map(step -> step.entry().host())
                                .distinct()
                                .toList());
                reversal.takeBack(done++, own);
                together.clear();
            }
        }
    }

    private boolean isChosen(Entry entry) {
        return survey.isChosen(entry.host())
                || (survey.isChosen(entry.origin().forHost()) && !entry.origin().once());
    }

    boolean mayGoAhead() {
        return stopped.isEmpty() && reversal.isWhole();
    }

    Set<String> hostsWithSteps() {
        return hostsWithSteps;
    }

    List<HostResult> outOfReach() {
        return outOfReach;
    }

    List<LeftAsIs> leftAsIs() {
        return reversal.leftAsIs();
    }

    RunReport report() {
        return report(dryRun, tasks, stopped);
    }

    /** What a silent dry pass has to say, when no real one follows. */
    RunReport troubleOnly(RunListener told) {
        Set<Status> trouble = Set.of(Status.FAILED, Status.UNREACHABLE, Status.DEFERRED);
        List<TaskReport> troubled = tasks.stream()
                .map(task -> new TaskReport(
                        task.play(),
                        task.name(),
                        task.module(),
                        task.source(),
                        task.handler(),
                        task.results().stream()
                                .filter(result -> trouble.contains(result.status()))
                                .toList()))
                .filter(task -> !task.results().isEmpty())
                .toList();
        troubled.forEach(told::taskFinished);
        return report(
                false,
                troubled,
                mayGoAhead() ? Optional.empty() : stopped.or(() -> Optional.of("nothing was taken back")));
    }

    private RunReport report(boolean dry, List<TaskReport> shown, Optional<String> why) {
        return new RunReport(
                info.id(),
                dry,
                info.started(),
                Duration.between(info.started(), Instant.now()),
                hosts.stream().sorted().toList(),
                List.copyOf(shown),
                List.of(),
                why);
    }

    @Override
    public Optional<String> variable(String host, String name) {
        Scope scope = survey.variablesOf(host);
        return Optional.ofNullable(scope.has(name) ? scope.get(name) : null).map(Values::text);
    }

    @Override
    public int nextTaskNumber() {
        return tasks.size();
    }

    @Override
    public void taskStarted(String name, List<String> waiting) {
        listener.taskStarted(name, waiting);
    }

    @Override
    public void hostFinished(String host) {
        listener.hostFinished(host);
    }

    @Override
    public void taskFinished(TaskReport task) {
        task.results().forEach(result -> hosts.add(result.host()));
        tasks.add(task);
        listener.taskFinished(task);
    }

    @Override
    public void waiting(String progress) {
        listener.waiting(progress);
    }

    @Override
    public boolean isStopped() {
        return isInterrupted();
    }

    @Override
    public boolean isInterrupted() {
        return interrupted.getAsBoolean();
    }
}
