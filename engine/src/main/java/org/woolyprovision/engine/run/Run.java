package org.woolyprovision.engine.run;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;
import org.woolyprovision.engine.host.RunInfo;
import org.woolyprovision.engine.host.Workers;
import org.woolyprovision.engine.inventory.Inventory;
import org.woolyprovision.engine.playbook.Playbook;
import org.woolyprovision.engine.report.RunListener;
import org.woolyprovision.engine.report.RunReport;

/** Runs a playbook on an inventory. */
public final class Run {

    private final Playbook playbook;
    private final Inventory inventory;
    private final RunOptions options;
    private volatile boolean interrupted;

    public Run(Playbook playbook, Inventory inventory, RunOptions options) {
        this.playbook = playbook;
        this.inventory = inventory;
        this.options = options;
    }

    /**
     * Finds the faults that show without a host, and returns warnings. It is a dry run in which nothing about any host
     * is known, so an undefined variable in the last play is found before the first has changed anything.
     *
     * @throws InputException with every fault found
     */
    public List<String> validate() {
        return rehearse().warnings();
    }

    /** Each play's hosts and tasks. No host is contacted, and no condition is judged. */
    public List<Outline> outline() {
        try (Targets targets = Targets.offline(playbook, options);
                Workers workers = new Workers(1)) {
            RunState state = new RunState(
                    playbook, inventory, options, targets, workers, RunListener.SILENT, Inspector.NONE, () -> false);
            return playbook.plays().stream()
                    .map(play -> Outline.of(play, state))
                    .toList();
        }
    }

    /** Validates, then runs. Once a host may have been changed, every fault goes into the report. */
    public RunReport execute(RunListener listener) {
        return execute(listener, Inspector.NONE);
    }

    public RunReport execute(RunListener listener, Inspector inspector) {
        return execute(listener, inspector, true, roundTrips -> {});
    }

    RunReport execute(RunListener listener, Inspector inspector, boolean readAhead, IntConsumer roundTrips) {
        Instant started = Instant.now();
        Rehearsal rehearsal = rehearse();
        rehearsal.requireOpenFiles();
        String id = RunInfo.newId(started);
        RunInfo info = new RunInfo(
                id,
                started,
                playbook.file().toAbsolutePath().toString(),
                rehearsal.hosts(),
                rehearsal.detours(),
                Optional.empty());
        try (Targets targets = Targets.online(info, playbook, options, readAhead);
                Workers workers = new Workers(options.forks())) {
            RunState state = new RunState(
                    playbook, inventory, options, targets, workers, listener, inspector, () -> interrupted);
            state.hiddenFiles.addAll(rehearsal.hiddenFiles());
            try {
                play(state);
            } finally {
                state.holds.finish(false);
            }
            if (interrupted) {
                targets.noteInterruption();
            }
            state.warnOfUnreachedHandlers();
            roundTrips.accept(targets.mostRoundTrips());
            return new RunReport(
                    id,
                    options.dryRun(),
                    started,
                    Duration.between(started, Instant.now()),
                    state.hosts(),
                    state.tasks(),
                    state.warnings(),
                    state.stopped());
        }
    }

    /** From any thread: the hosts finish the task in hand and any {@code always}, and {@link #execute} returns. */
    public void interrupt() {
        interrupted = true;
    }

    private Rehearsal rehearse() {
        try (Targets targets = Targets.offline(playbook, options);
                Workers workers = new Workers(
                        Math.min(options.forks(), Runtime.getRuntime().availableProcessors()))) {
            Rehearsal rehearsal = new Rehearsal(play(new RunState(
                    playbook, inventory, options, targets, workers, RunListener.SILENT, Inspector.NONE, () -> false)));
            rehearsal.requireNoFaults();
            return rehearsal;
        }
    }

    private RunState play(RunState state) {
        for (int index = 0; index < playbook.plays().size() && state.stopped().isEmpty(); index++) {
            new PlayRun(state, index).run();
        }
        return state;
    }
}
