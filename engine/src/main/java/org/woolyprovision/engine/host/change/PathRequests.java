package org.woolyprovision.engine.host.change;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.woolyprovision.engine.host.shell.Request;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.HostPath;

/**
 * The requests that make one change, on either side of its journal entry: {@link #prepare} touches only a private
 * folder beside the target, and {@link #commit} is what others see.
 */
public final class PathRequests {
    private static final String PLACEHOLDER = "%s";
    private static final String STAGING_PREFIX = ".wooly-provision-";

    private final PathChange planned;
    private final String target;
    private final String folder;
    private final HostPath staging;
    private final String staged;

    /** @param writer the same in every run of one writer, and different for writers that no lock keeps apart */
    public PathRequests(PathChange planned, String writer) {
        HostPath parent = planned.path().parent().orElse(planned.path());
        this.planned = planned;
        this.target = planned.path().text();
        this.folder = parent.text();
        // A name that comes again lets the next run clear away what a killed one left.
        this.staging = parent.resolve(
                STAGING_PREFIX + Content.of(writer + "\0" + target).sha256().substring(0, 16));
        this.staged = "./" + planned.path().name();
    }

    public Optional<Request> prepare() {
        Request stage = Request.of("stage", staging.text());
        if (planned.change() instanceof Change.MakeLink link) {
            return Optional.of(stage.then(Request.of("make_link", link.target(), staged)));
        }
        if (planned.change() instanceof Change.MakeHardLink link) {
            return Optional.of(
                    stage.then(Request.of("make_hard_link", link.source().text(), staged)));
        }
        if (planned.change() instanceof Change.Restore restore) {
            String checksum = planned.after().checksum().orElse("");
            Request fetch = restore.overFile().isEmpty()
                    ? Request.of("fetch_copy", restore.copy().text(), staged, checksum, "all")
                    : Request.of("fetch_copy", restore.copy().text(), staged, checksum, "timestamps")
                            .then(Request.of("inherit", target, staged));
            return Optional.of(stage.then(fetch)
                    .then(setStagedAttributes())
                    .then(Request.of("flush_copy", staged))
                    .within(Duration.ofHours(1)));
        }
        Request request;
        if (planned.change() instanceof Change.WriteFile write) {
            request = stage.then(
                    Request.of("receive", staged, write.content().sha256()).sending(write.content()));
        } else if (planned.change() instanceof Change.CopyFile copy) {
            request = stage.then(Request.of(
                            "copy_in",
                            copy.source().text(),
                            staged,
                            planned.after().checksum().orElseThrow())
                    .handling(planned.after().state().size()));
        } else {
            return Optional.empty();
        }
        if (planned.before().node().is(FileState.Kind.FILE)) {
            request = request.then(Request.of("inherit", target, staged));
        }
        return Optional.of(request.then(setStagedAttributes()).then(Request.of("flush", staged)));
    }

    public static boolean isStagingName(String name) {
        return name.matches(Pattern.quote(STAGING_PREFIX) + "[0-9a-f]{16}(\\.new)?");
    }

    public HostPath stagingFolder() {
        return staging;
    }

    public HostPath stagedFile() {
        return staging.resolve(staged);
    }

    /** To be run between the two. */
    public Optional<Command> validator() {
        if (!(planned.change() instanceof Change.Write write)) {
            return Optional.empty();
        }
        String path = stagedFile().text();
        return write.validator()
                .map(command -> new Command(
                        command.script(),
                        command.words().stream()
                                .map(word -> word.replace(PLACEHOLDER, path))
                                .toList(),
                        command.environment(),
                        command.directory(),
                        command.input(),
                        command.timeout()));
    }

    public Request commit() {
        Change.OfPath change = planned.change();
        Request flush = Request.of("flush_folder", folder);
        if (change instanceof Change.MakeDirectory) {
            return atTarget("make_directory").then(flush);
        }
        if (change instanceof Change.SetAttributes) {
            FileState.Kind kind = planned.before().state().kind();
            boolean canBeOpened = kind == FileState.Kind.FILE || kind == FileState.Kind.DIRECTORY;
            return expectation().then(atTarget(canBeOpened ? "amend" : "set_attributes"));
        }
        if (change instanceof Change.Remove) {
            return expectation()
                    .then(Request.of("at", target, "remove"))
                    .then(flush)
                    .within(Duration.ofHours(1));
        }
        // What was written in place can only come back in the same way.
        boolean inPlace =
                (change instanceof Change.Write write && write.liberties().contains(Change.Liberty.OVERWRITE_MOUNTED))
                        || (change instanceof Change.Restore restore
                                && restore.overFile().isPresent());
        return Request.of("surface", staged)
                .then(expectation())
                .then(Request.of(inPlace ? "land_or_overwrite" : "land", target))
                .then(flush);
    }

    public Request cleanUp() {
        return Request.of("unstage");
    }

    private Request expectation() {
        FileState before = planned.before().state();
        List<String> arguments = new ArrayList<>(List.of(target));
        arguments.add(planned.oldChecksum()
                .map(checksum -> "file:" + checksum)
                .orElse(before.kind().name().toLowerCase(Locale.ROOT)));
        // On a shared file system, another host may have made the same change.
        if (!planned.onlyAmends()) {
            FileState after = planned.after().state();
            switch (after.kind()) {
                case FILE -> arguments.add("file:" + planned.after().checksum().orElseThrow());
                case LINK -> arguments.add("link:" + after.linkTarget());
                case ABSENT -> arguments.add("absent");
                case DIRECTORY, OTHER -> {}
            }
        }
        return Request.of("expect", arguments).handling(before.size());
    }

    private Request setStagedAttributes() {
        return Request.of(
                "set_attributes",
                staged,
                planned.wanted().ownership(),
                planned.wanted().exactMode());
    }

    private Request atTarget(String function) {
        return Request.of(
                "at",
                target,
                function,
                planned.wanted().ownership(),
                planned.wanted().exactMode());
    }
}
