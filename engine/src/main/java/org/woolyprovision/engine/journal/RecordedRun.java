package org.woolyprovision.engine.journal;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;

/**
 * One run as a host's journal has it.
 *
 * @param changes in the order in which they were begun
 * @param finished false if the run is still going, or was cut off
 */
public record RecordedRun(RunHeader header, List<RecordedChange> changes, boolean finished) {
    private static final Pattern ENTRY = Pattern.compile("(\\d{1,9})\\.json");

    public enum Ending {
        DONE,
        FAILED,
        /** The run was cut off: the change may or may not have been made. */
        UNKNOWN
    }

    /** @param copy where what was at the path is kept, if the entry says that it was saved */
    public record RecordedChange(Entry entry, Ending ending, HostPath copy) {}

    /** Empty if that run changed nothing here. A newer or damaged file is a {@code TaskFailure}. */
    public static Optional<RecordedRun> read(HostView host, StateFolder state, String id) {
        HostPath headerFile = state.run(id).resolve("run.json");
        return host.content(headerFile).map(header -> {
            List<String> names = host.list(state.run(id));
            List<RecordedChange> changes = names.stream()
                    .map(ENTRY::matcher)
                    .filter(Matcher::matches)
                    .map(name -> Integer.parseInt(name.group(1)))
                    .sorted()
                    .flatMap(number -> change(host, state.entryStem(id, number)).stream())
                    .toList();
            return new RecordedRun(RunHeader.parse(headerFile, header.text()), changes, names.contains("run.end"));
        });
    }

    private static Optional<RecordedChange> change(HostView host, HostPath stem) {
        HostPath file = new HostPath(stem + ".json");
        String text = host.content(file).map(Content::text).orElse("");
        String mark =
                host.content(new HostPath(stem + ".end")).map(Content::text).orElse("");
        if (mark.isEmpty() && !text.endsWith("\n")) {
            // Cut off while it was being written, so the change was never begun.
            return Optional.empty();
        }
        Ending ending = switch (mark.strip()) {
            case "done" -> Ending.DONE;
            case "failed" -> Ending.FAILED;
            default -> Ending.UNKNOWN;
        };
        return Optional.of(new RecordedChange(Entry.parse(file, text), ending, new HostPath(stem + ".old")));
    }
}
