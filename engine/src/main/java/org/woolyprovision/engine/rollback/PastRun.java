package org.woolyprovision.engine.rollback;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.woolyprovision.engine.host.Journal;
import org.woolyprovision.engine.journal.Entry;
import org.woolyprovision.engine.journal.RecordedRun;
import org.woolyprovision.engine.journal.RecordedStep;
import org.woolyprovision.engine.journal.RunFolders;
import org.woolyprovision.engine.journal.RunHeader;
import org.woolyprovision.engine.plan.TaskFailure;

/**
 * One run, as all the journals that were read have it.
 *
 * @param header empty if no journal has one that can be read
 * @param damage the journals' complaints, by host
 */
public record PastRun(
        String id, Optional<RunHeader> header, Map<Journal, RecordedRun> parts, Map<String, String> damage) {
    public enum State {
        FINISHED,
        /** Interrupted, cut off or still going. */
        UNFINISHED,
        /** It failed, and took all of its changes back by itself. */
        PUT_BACK,
        PARTLY_ROLLED_BACK,
        ROLLED_BACK,
        DAMAGED
    }

    /** Newest first, and only those that changed something or cannot be read. */
    public static List<PastRun> of(Map<Journal, RunFolders> folders) {
        Map<String, PastRun> runs = new TreeMap<>(Comparator.reverseOrder());
        folders.forEach((journal, own) -> own.ids().forEach(id -> {
            PastRun run = runs.computeIfAbsent(
                    id, key -> new PastRun(id, Optional.empty(), new LinkedHashMap<>(), new LinkedHashMap<>()));
            try {
                RecordedRun part = own.run(id);
                run.parts.put(journal, part);
                runs.put(id, new PastRun(id, Optional.of(part.header()), run.parts, run.damage));
            } catch (TaskFailure e) {
                run.damage.put(journal.host(), String.valueOf(e.getMessage()));
            }
        }));
        return runs.values().stream()
                .filter(run -> !run.damage.isEmpty() || run.changes().findAny().isPresent())
                .toList();
    }

    public Stream<RecordedStep> changes() {
        return parts.values().stream().flatMap(part -> part.steps().stream()).filter(RecordedStep::isChange);
    }

    public Optional<String> takesBack() {
        return header.flatMap(RunHeader::takesBack);
    }

    /** The rollbacks that have taken back some of it. */
    public List<String> undoneBy() {
        return lasting()
                .flatMap(step -> step.undoneBy().stream())
                .distinct()
                .sorted()
                .toList();
    }

    public State state() {
        if (!damage.isEmpty()) {
            return State.DAMAGED;
        }
        if (lasting().noneMatch(RecordedStep::isChange)) {
            return State.PUT_BACK;
        }
        if (!undoneBy().isEmpty()) {
            return lasting().allMatch(step -> step.undoneBy().isPresent())
                    ? State.ROLLED_BACK
                    : State.PARTLY_ROLLED_BACK;
        }
        return parts.values().stream().allMatch(RecordedRun::finished) ? State.FINISHED : State.UNFINISHED;
    }

    /** Whether anything of it is left to take back. */
    public boolean stands() {
        return state() != State.ROLLED_BACK && state() != State.PUT_BACK;
    }

    public List<String> changedHosts() {
        return changes().map(step -> step.entry().host()).distinct().toList();
    }

    /** The paths and commands, each once, in the order of the run. */
    public List<String> subjects() {
        return changes()
                .map(RecordedStep::entry)
                .sorted(Comparator.comparing(Entry::time))
                .map(PastChanges::subject)
                .distinct()
                .toList();
    }

    private Stream<RecordedStep> lasting() {
        return parts.values().stream().flatMap(part -> part.lasting().stream());
    }
}
