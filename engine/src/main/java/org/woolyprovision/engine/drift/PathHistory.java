package org.woolyprovision.engine.drift;

import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;
import org.woolyprovision.engine.journal.LastWrite;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.run.Proposal;

/**
 * What became of a path since a run last wrote it.
 *
 * @param touched whether it is no longer as that run left it
 * @param changedAt empty unless it was touched and is still there
 */
record PathHistory(Optional<Instant> writtenAt, boolean touched, Optional<Instant> changedAt) {

    static final PathHistory NONE = new PathHistory(Optional.empty(), false, Optional.empty());

    /** The place that the journal knows the change's own path by. */
    static HostPath placeOf(Change.OfPath change, HostView host) {
        HostPath path = change.path();
        return path.parent()
                .map(folder -> host.resolve(folder).resolve(path.name()))
                .orElse(path);
    }

    /** To be asked before the dry run has planned anything for the path. */
    static PathHistory of(Change.OfPath change, Proposal proposal) {
        HostPath place = placeOf(change, proposal.view());
        HostPath behind = change.goesThroughLink() ? proposal.view().resolve(place) : place;
        // A write goes through a link, and either end of that may have been tampered with.
        return Stream.of(place, behind)
                .distinct()
                .flatMap(path ->
                        proposal
                                .lastWrite()
                                .apply(path)
                                .map(last -> since(last, change, path, proposal.view()))
                                .stream())
                .reduce((link, file) -> link.touched ? link : file)
                .orElse(NONE);
    }

    private static PathHistory since(LastWrite last, Change.OfPath change, HostPath path, HostView host) {
        FileState now = host.stat(path);
        // Of a file that only got new attributes, the journal has no checksum.
        boolean editedUnseen = now.kind() == FileState.Kind.FILE
                && last.left().checksum().isEmpty()
                && now.modified().getEpochSecond() > last.time().getEpochSecond();
        boolean touched = change.onlyAmends()
                ? !last.left().sameAttributes(now)
                : editedUnseen || !last.left().describes(path, host);
        return new PathHistory(
                Optional.of(last.time()),
                touched,
                touched && now.exists() ? host.read(new ChangeTime(path)) : Optional.empty());
    }

    /** Unlike the time of modification, this also moves with {@code chmod}, and {@code cp -p} cannot set it back. */
    private record ChangeTime(HostPath path) implements Fact<Optional<Instant>> {
        @Override
        public Command command() {
            return Command.of("stat", "-c", "%Z", "--", path.text());
        }

        @Override
        public Optional<Instant> parse(CommandResult result) {
            return Optional.of(result.stdout().strip())
                    .filter(seconds -> seconds.matches("\\d{1,11}"))
                    .map(seconds -> Instant.ofEpochSecond(Long.parseLong(seconds)));
        }

        @Override
        public boolean live() {
            return true;
        }
    }
}
