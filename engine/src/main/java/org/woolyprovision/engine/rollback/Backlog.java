package org.woolyprovision.engine.rollback;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.engine.host.Journal;
import org.woolyprovision.engine.journal.Entry;
import org.woolyprovision.engine.journal.Origin;
import org.woolyprovision.engine.journal.RecordedRun;
import org.woolyprovision.engine.journal.RecordedStep;
import org.woolyprovision.engine.journal.RunFolders;
import org.woolyprovision.engine.journal.Step;

/**
 * Finds what earlier runs wrote for a restart that they never made. When a later run makes it and it fails, those files
 * are the cause.
 */
public final class Backlog {
    private static final int RUNS_SEARCHED = 50;

    private Backlog() {}

    /**
     * The changes that each such run made in the handler's play, newest run first.
     *
     * @param owed the handlers that {@code host} owed before the run {@code current}
     */
    public static List<JournalSteps> of(Journal journal, RecordedRun current, String host, Set<String> owed) {
        Set<String> handlers = owed.stream()
                .filter(handler -> ranCommands(current, host, handler))
                .collect(Collectors.toSet());
        if (handlers.isEmpty()) {
            return List.of();
        }
        RunFolders folders = RunFolders.newest(journal.view(), journal.state(), RUNS_SEARCHED);
        List<JournalSteps> backlog = new ArrayList<>();
        for (String id : folders.ids().stream()
                .filter(id -> id.compareTo(current.header().id()) < 0)
                .sorted(Comparator.reverseOrder())
                .toList()) {
            RecordedRun run = folders.run(id);
            if (run.header().takesBack().isPresent()
                    || handlers.stream().anyMatch(handler -> ranCommands(run, host, handler))) {
                break;
            }
            Set<Integer> plays = handlers.stream()
                    .flatMap(handler -> callsOf(run, host, handler))
                    .map(Origin::playNumber)
                    .collect(Collectors.toSet());
            JournalSteps changes = new JournalSteps(
                            journal,
                            run.lasting().stream()
                                    .filter(step ->
                                            step.isChange() && step.undoneBy().isEmpty())
                                    .toList())
                    .only(entry -> plays.contains(entry.origin().playNumber())
                            && entry.origin().forHost().equals(host)
                            && !entry.origin().once());
            if (changes.hasAnythingToUndo()) {
                backlog.add(changes);
            }
        }
        return backlog;
    }

    private static Stream<Origin> callsOf(RecordedRun run, String host, String handler) {
        return run.steps().stream()
                .map(RecordedStep::entry)
                .filter(entry -> entry.origin().forHost().equals(host)
                        && entry.step() instanceof Step.Followup followup
                        && followup.handler().equals(Optional.of(handler)))
                .map(Entry::origin);
    }

    private static boolean ranCommands(RecordedRun run, String host, String handler) {
        Set<String> names = callsOf(run, host, handler).map(Origin::task).collect(Collectors.toSet());
        return run.steps().stream()
                .map(RecordedStep::entry)
                .anyMatch(entry -> entry.step() instanceof Step.Ran
                        && entry.origin().forHost().equals(host)
                        && names.contains(entry.origin().task()));
    }
}
