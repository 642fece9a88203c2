package org.woolyprovision.engine.visit;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.host.RunInfo;
import org.woolyprovision.engine.inventory.Inventory;
import org.woolyprovision.engine.journal.RunHeader;
import org.woolyprovision.engine.playbook.Playbook;
import org.woolyprovision.engine.report.RunListener;
import org.woolyprovision.engine.report.RunReport;
import org.woolyprovision.engine.rollback.LeftAsIs;
import org.woolyprovision.engine.rollback.PastRun;
import org.woolyprovision.engine.rollback.UndoMode;
import org.woolyprovision.engine.run.RunOptions;

/** Takes a past run back. It first tries all of it in a dry run, and changes nothing if that meets trouble. */
public final class Rollback {
    private static final int RUNS_SEARCHED = 20;

    private final Playbook playbook;
    private final Inventory inventory;
    private final RunOptions options;
    private final UndoMode mode;
    private volatile boolean interrupted;

    /**
     * @param target as it was before; empty where no host could say
     * @param earlier the apply before it that still stands, if no run was named
     */
    public record Report(RunReport run, Optional<PastRun> target, List<LeftAsIs> leftAsIs, Optional<String> earlier) {}

    /** The playbook only says how to log in, and may have no plays. */
    public Rollback(Playbook playbook, Inventory inventory, RunOptions options, boolean force) {
        this.playbook = playbook;
        this.inventory = inventory;
        this.options = options;
        this.mode = force ? UndoMode.FORCED : UndoMode.CAREFUL;
    }

    /** From any thread: the hosts finish the step in hand, and {@link #execute} returns. */
    public void interrupt() {
        interrupted = true;
    }

    /**
     * Without an id it is the latest apply, also if that is rolled back already: a repeated command must not go
     * further back than the first.
     *
     * @param chosen hears which run it is, before anything is done
     * @throws InputException if there is no such run
     */
    public Report execute(Optional<String> id, Consumer<PastRun> chosen, RunListener listener) {
        Instant started = Instant.now();
        RunInfo looking = new RunInfo(RunInfo.newId(started), started, "", inventory.hosts());
        RollbackPass trial;
        Optional<PastRun> target;
        Optional<String> earlier = Optional.empty();
        try (JournalSurvey survey = new JournalSurvey(playbook, inventory, options.asDryRun(true), looking)) {
            Optional<String> wanted = id;
            if (id.isEmpty()) {
                List<PastRun> applies = survey.newest(RUNS_SEARCHED).stream()
                        .filter(run -> run.takesBack().isEmpty())
                        .toList();
                wanted = applies.stream().findFirst().map(PastRun::id);
                earlier = applies.stream()
                        .skip(1)
                        .filter(PastRun::stands)
                        .findFirst()
                        .map(PastRun::id);
            }
            target = wanted.flatMap(survey::find);
            if (target.isEmpty() && survey.problems(List.of()).isEmpty()) {
                throw id.map(survey::notFound)
                        .orElseGet(() -> new InputException(
                                "no host's journal has a run to take back",
                                "check the inventory, any --limit, and --become"));
            }
            target.ifPresent(chosen);
            trial = new RollbackPass(
                    survey, looking, mode, true, options.dryRun() ? listener : RunListener.SILENT, () -> interrupted);
            if (id.isEmpty()
                    && target.isPresent()
                    && !survey.problems(List.of()).isEmpty()) {
                trial.refuse(
                        "nothing was taken back, since a later run may be on record there. If the run above is the one you mean, name it: rollback "
                                + target.get().id());
            } else {
                trial.over(target, List.of());
            }
        }
        if (options.dryRun()) {
            return new Report(trial.report(), target, trial.leftAsIs(), earlier);
        }
        if (!trial.mayGoAhead() || target.filter(PastRun::stands).isEmpty()) {
            return new Report(trial.troubleOnly(listener), target, List.of(), earlier);
        }
        RunHeader was = target.orElseThrow().header().orElseThrow();
        RunInfo run =
                new RunInfo(looking.id(), started, was.playbook(), was.hosts(), was.detours(), Optional.of(was.id()));
        try (JournalSurvey survey = new JournalSurvey(playbook, inventory, options, run)) {
            RollbackPass pass = new RollbackPass(survey, run, mode, false, listener, () -> interrupted);
            pass.over(survey.find(was.id(), trial.hostsWithSteps()), trial.outOfReach());
            if (interrupted) {
                survey.targets.noteInterruption();
            }
            return new Report(pass.report(), target, pass.leftAsIs(), earlier);
        }
    }
}
