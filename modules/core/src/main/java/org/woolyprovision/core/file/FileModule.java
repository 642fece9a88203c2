package org.woolyprovision.core.file;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.woolyprovision.engine.module.Alias;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Expansion;
import org.woolyprovision.engine.module.Included;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Attributes;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.FileState.Kind;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.plan.TaskFailure;

@Named("file")
@Doc("Makes or removes a folder, a link or an empty file, or sets the owner, mode and times of one.")
public final class FileModule implements TaskModule<FileModule.Args> {
    enum State {
        ABSENT,
        DIRECTORY,
        FILE,
        HARD,
        LINK,
        TOUCH
    }

    record Args(
            @Doc("The path on the host.") @Alias({"dest", "name"})
            WrittenPath path,

            @Doc("What it should be; left out, what it is.") Optional<State> state,

            @Doc("What a link points to; for a symbolic one, a relative path starts at the link's folder.")
            Optional<String> src,

            @Doc("Whether owner, mode and times also apply to everything in the folder.") @Default("false")
            boolean recurse,

            @Doc("Whether a link may dangle, or replace a file or an empty folder.") @Default("false")
            boolean force,

            @Doc("Whether owner and mode apply to what a link leads to.") @Default("true")
            boolean follow,

            @Included Times times,
            @Included FileOptions options) {
        Args {
            src = src.filter(text -> !text.isEmpty());
            if (!state.equals(Optional.of(State.ABSENT))) {
                path.requireNamed("path");
                WantedMode.refusePreserve(options.mode());
            }
            if (state.isPresent()) {
                check(state.get(), recurse, src);
            }
        }
    }

    private static void check(State state, boolean recurse, Optional<String> src) {
        if (recurse && state != State.DIRECTORY) {
            throw new IllegalArgumentException("\"recurse\" needs \"state: directory\"");
        }
        if (src.isPresent() && state != State.LINK && state != State.HARD) {
            throw new IllegalArgumentException("\"src\" needs \"state: link\" or \"state: hard\"");
        }
    }

    @Override
    public Outcome plan(Args args, HostView host) {
        if (args.state().equals(Optional.of(State.ABSENT))) {
            return remove(args.path(), host);
        }
        Optional<String> source = args.src().map(text -> Expansion.expand(text, host));
        WrittenPath written = args.path();
        if (source.isPresent()
                && !args.state().equals(Optional.of(State.LINK))
                && Places.isFolder(written.path(), host)) {
            written = WrittenPath.parse(written.shown(new HostPath(source.get()).name()));
        }
        FileState present = host.stat(written.path());
        try {
            return keep(written, args.state().orElseGet(() -> impliedState(args, present)), source, args, host);
        } catch (TaskFailure e) {
            Result failed = Result.OK
                    .failing(String.valueOf(e.getMessage()))
                    .with("path", written.shown())
                    .with("dest", written.shown())
                    .with("src", source.orElse(null))
                    .with("state", Places.stateWord(present));
            return Outcome.of(Places.withAttributes(failed, written.path(), List.of(), host));
        }
    }

    private static Outcome keep(WrittenPath written, State state, Optional<String> source, Args args, HostView host) {
        boolean linking = state == State.LINK || state == State.HARD;
        boolean through = args.follow() || written.endsInSlash();
        HostPath path = through && !linking ? Places.behind(written.path(), host) : written.path();
        Link link = new Link(path, args.force(), args.follow(), args.options(), args.times());
        Outcome outcome = switch (state) {
            case LINK -> link.symbolic(source, host);
            case HARD -> link.hard(source, host);
            case DIRECTORY -> Outcome.of(folder(path, args, host)).reporting(Result.OK.with("state", "directory"));
            case TOUCH -> Outcome.of(touch(path, args, host));
            default -> Outcome.of(existingFile(path, args, host));
        };
        boolean asDest = linking || state == State.TOUCH;
        Result result = asDest
                ? outcome.known().with("dest", written.shown())
                : outcome.known().with("path", written.shownFor(path));
        return outcome.reporting(
                Places.withAttributes(result, asDest ? written.path() : path, outcome.changes(), host));
    }

    private static State impliedState(Args args, FileState present) {
        State state = present.exists()
                ? State.valueOf(Places.stateWord(present).toUpperCase(Locale.ROOT))
                : args.recurse() ? State.DIRECTORY : State.FILE;
        if (state == State.LINK && args.path().endsInSlash()) {
            state = State.DIRECTORY;
        }
        try {
            check(state, args.recurse(), args.src());
            return state;
        } catch (IllegalArgumentException e) {
            throw new TaskFailure(e.getMessage() + ". Add it to the task.", e);
        }
    }

    private static Outcome remove(WrittenPath written, HostView host) {
        Result result = Result.OK.with("path", written.shown()).with("state", "absent");
        if (written.place().isEmpty()) {
            return Outcome.of(result);
        }
        HostPath path = written.path();
        if (path.parent().isEmpty() || path.name().equals("..")) {
            throw new TaskFailure("will not remove \"" + path + "\". Look for an empty variable in the path.");
        }
        return Outcome.of(host.stat(path).exists() ? List.of(new Change.Remove(path)) : List.of())
                .reporting(result);
    }

    private static List<Change> existingFile(HostPath path, Args args, HostView host) {
        FileState state = host.stat(path);
        if (state.kind() != Kind.FILE && state.kind() != Kind.OTHER) {
            throw new TaskFailure(path + " is " + Places.describe(state)
                    + ", not a file. Check the path, or set \"state\" to touch, directory or link.");
        }
        return amend(path, args.options(), args.times(), host);
    }

    private static List<Change> folder(HostPath path, Args args, HostView host) {
        FileState state = host.stat(path);
        if (!state.exists()) {
            return Stream.concat(args.options().makeFolders(path, host).stream(), args.times().on(path, host).stream())
                    .toList();
        }
        if (state.kind() != Kind.DIRECTORY) {
            throw new TaskFailure(path + " is " + Places.describe(state) + ", not a folder. Remove it first.");
        }
        boolean deep = args.recurse()
                && !(args.options().asksForNothing() && args.times().asksForNothing());
        return (deep ? Trees.walk(host.resolve(path), args.follow(), host) : List.of(path))
                .stream()
                        .flatMap(each -> amend(each, args.options(), args.times(), host).stream())
                        .distinct()
                        .toList();
    }

    private static List<Change> touch(HostPath path, Args args, HostView host) {
        Times times = args.times().forTouch();
        if (host.stat(path).exists()) {
            return amend(path, args.options(), times, host);
        }
        Places.requireParent(path, host);
        Attributes attributes = args.options().permissions().missingFrom(FileState.ABSENT, false, host);
        List<Change> changes = new ArrayList<>(List.of(new Change.WriteFile(path, Content.of(""), attributes)));
        changes.addAll(times.on(path, host));
        changes.addAll(args.options().onNew(path, host));
        return changes;
    }

    private static List<Change> amend(HostPath path, FileOptions options, Times times, HostView host) {
        return Stream.concat(options.on(path, host).stream(), times.on(path, host).stream())
                .toList();
    }
}
