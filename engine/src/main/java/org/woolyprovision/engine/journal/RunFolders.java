package org.woolyprovision.engine.journal;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.TaskFailure;

/** The entries and marks of some runs in one state folder, read in one round trip. */
public final class RunFolders {
    private static final Pattern HEADING = Pattern.compile("(?:^|\n)==> \\./([^/\n]+)/([^/\n]+) <==\n");
    private static final Pattern ENTRY = Pattern.compile("(\\d{1,9})\\.(?:json|end)");

    private final StateFolder state;
    private final Set<String> pruned;
    private final Map<String, Map<String, String>> files = new TreeMap<>();

    private record Query(StateFolder state, int newest, List<String> ids) implements Fact<RunFolders> {
        @Override
        public Command command() {
            return Command.script(
                    RunFolders.class,
                    "runs.sh",
                    Stream.concat(Stream.of(state.path().text(), Integer.toString(newest)), ids.stream())
                            .toArray(String[]::new));
        }

        @Override
        public RunFolders parse(CommandResult result) {
            if (!result.succeeded()) {
                throw new TaskFailure("cannot read the journal in " + state.path() + ": "
                        + result.stderr().strip());
            }
            String[] parts = result.stdout().split("\0", 3);
            if (parts.length < 3) {
                return new RunFolders(state, "", "");
            }
            StateFolder.requireKnownFormat(state.formatFile(), parts[0].strip());
            return new RunFolders(state, parts[1], parts[2]);
        }

        @Override
        public boolean live() {
            return true;
        }
    }

    private RunFolders(StateFolder state, String prunedIds, String text) {
        this.pruned = prunedIds.lines().collect(Collectors.toSet());
        this.state = state;
        List<MatchResult> headings = HEADING.matcher(text).results().toList();
        for (int i = 0; i < headings.size(); i++) {
            MatchResult heading = headings.get(i);
            int end = i + 1 < headings.size() ? headings.get(i + 1).start() : text.length();
            files.computeIfAbsent(heading.group(1), id -> new HashMap<>())
                    .put(heading.group(2), text.substring(heading.end(), end));
        }
    }

    public static RunFolders newest(HostView host, StateFolder state, int count) {
        return host.read(new Query(state, count, List.of()));
    }

    public static RunFolders of(HostView host, StateFolder state, List<String> ids) {
        return host.read(new Query(state, 0, ids));
    }

    /** The runs that were asked for and are here, oldest first. */
    public List<String> ids() {
        return files.keySet().stream()
                .filter(id -> !Set.of("run.undone").containsAll(filesOf(id).keySet()))
                .toList();
    }

    public boolean hasPruned(String id) {
        return pruned.contains(id) && !ids().contains(id);
    }

    /** A newer or damaged file is a {@link TaskFailure}. */
    public RecordedRun run(String id) {
        HostPath headerFile = state.run(id).resolve("run.json");
        Map<String, String> own = filesOf(id);
        RunHeader header = RunHeader.parse(headerFile, own.getOrDefault("run.json", ""));
        if (!header.id().equals(id)) {
            throw StateFolder.damaged(headerFile, "it belongs to another run");
        }
        List<RecordedStep> steps = own.keySet().stream()
                .map(ENTRY::matcher)
                .filter(Matcher::matches)
                .map(name -> Integer.parseInt(name.group(1)))
                .distinct()
                .sorted()
                .flatMap(number -> step(own, state.entryStem(id, number)).stream())
                .toList();
        return new RecordedRun(
                header, steps, own.getOrDefault("run.end", "").strip().equals("done"));
    }

    private Optional<RecordedStep> step(Map<String, String> own, HostPath stem) {
        String text = own.getOrDefault(stem.name() + ".json", "");
        String mark = own.getOrDefault(stem.name() + ".end", "");
        if (mark.isEmpty() && !text.endsWith("\n") && !own.containsKey("run.end")) {
            // Cut off while it was being written, so the change was never begun.
            return Optional.empty();
        }
        RecordedStep.Ending ending = switch (mark.strip()) {
            case "done" -> RecordedStep.Ending.DONE;
            case "failed" -> RecordedStep.Ending.FAILED;
            default -> RecordedStep.Ending.UNKNOWN;
        };
        Entry entry = Entry.parse(new HostPath(stem + ".json"), text);
        return Optional.of(
                new RecordedStep(entry, ending, stem, standing(own.get(stem.name() + ".undone"), files.size())));
    }

    /** The run that a mark names, unless that has been taken back itself. */
    private Optional<String> standing(@Nullable String mark, int depth) {
        return Optional.ofNullable(mark)
                .map(String::strip)
                .filter(id -> !id.isEmpty())
                .filter(id -> depth == 0
                        || standing(filesOf(id).get("run.undone"), depth - 1).isEmpty());
    }

    private Map<String, String> filesOf(String id) {
        return files.getOrDefault(id, Map.of());
    }
}
