package org.woolyprovision.core.file;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.woolyprovision.engine.module.Alias;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Attributes;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.FileState.Kind;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.plan.TaskFailure;

@Named("file")
@Doc("Makes or removes a folder, a link or an empty file, or sets the owner and mode of one.")
public final class FileModule implements TaskModule<FileModule.Args> {
    enum State {
        ABSENT,
        DIRECTORY,
        FILE,
        LINK,
        TOUCH
    }

    enum Time {
        NOW,
        PRESERVE
    }

    record Args(
            @Doc("The path on the host.") @Alias({"dest", "name"})
            HostPath path,

            @Doc("What it should be; left out, what it is.") Optional<State> state,

            @Doc("What a link points to; a relative path starts at the link's folder.")
            Optional<String> src,

            @Doc("Whether owner and mode also apply to everything in the folder.") @Default("false")
            boolean recurse,

            @Doc("Whether a link may dangle, or replace a file or an empty folder.") @Default("false")
            boolean force,

            @Doc("Whether owner and mode apply to what a link leads to.") @Default("true")
            boolean follow,

            @Doc("For `touch`: whether the time of change is set.")
            Optional<Time> modificationTime,

            @Doc("For `touch`: whether the time of access is set.")
            Optional<Time> accessTime,

            @Doc(Permissions.MODE) Optional<WantedMode> mode,
            @Doc(Permissions.OWNER) Optional<String> owner,
            @Doc(Permissions.GROUP) Optional<String> group) {
        Args {
            WantedMode.refusePreserve(mode);
            if (!state.equals(Optional.of(State.TOUCH))
                    && List.of(modificationTime, accessTime).contains(Optional.of(Time.NOW))) {
                throw new IllegalArgumentException("the time \"now\" needs \"state: touch\"");
            }
            state.ifPresent(wanted -> check(wanted, recurse, src));
        }

        Permissions permissions() {
            return new Permissions(mode, owner, group);
        }
    }

    private static void check(State state, boolean recurse, Optional<String> src) {
        if (recurse && state != State.DIRECTORY) {
            throw new IllegalArgumentException("\"recurse\" needs \"state: directory\"");
        }
        if (src.filter(text -> !text.isEmpty()).isPresent() && state != State.LINK) {
            throw new IllegalArgumentException("\"src\" needs \"state: link\"");
        }
    }

    @Override
    public Outcome plan(Args args, HostView host) {
        State state = args.state().orElseGet(() -> impliedState(args, host));
        if (state == State.ABSENT) {
            return remove(args.path(), host);
        }
        if (state == State.LINK) {
            return new Link(args.path(), args.force(), args.follow(), args.permissions()).plan(args.src(), host);
        }
        HostPath path = args.follow() ? Places.behind(args.path(), host) : args.path();
        List<Change> changes = switch (state) {
            case DIRECTORY -> folder(path, args, host);
            case TOUCH -> touch(path, args, host);
            default -> existingFile(path, args, host);
        };
        boolean folder = state == State.DIRECTORY || host.stat(path).kind() == Kind.DIRECTORY;
        Result result = Result.OK
                .with(state == State.TOUCH ? "dest" : "path", path.text())
                .with("state", folder ? "directory" : "file");
        return Outcome.of(changes).reporting(Places.withAttributes(result, path, changes, host));
    }

    private static State impliedState(Args args, HostView host) {
        State state = switch (host.stat(args.path()).kind()) {
            case DIRECTORY -> State.DIRECTORY;
            case LINK -> State.LINK;
            case ABSENT -> args.recurse() ? State.DIRECTORY : State.FILE;
            case FILE, OTHER -> State.FILE;
        };
        try {
            check(state, args.recurse(), args.src());
            return state;
        } catch (IllegalArgumentException e) {
            throw new TaskFailure(e.getMessage() + ". Add it to the task.", e);
        }
    }

    private static Outcome remove(HostPath path, HostView host) {
        if (path.parent().isEmpty() || path.name().equals("..")) {
            throw new TaskFailure("will not remove \"" + path + "\". Look for an empty variable in the path.");
        }
        return Outcome.of(host.stat(path).exists() ? List.of(new Change.Remove(path)) : List.of())
                .reporting(Result.OK.with("path", path.text()).with("state", "absent"));
    }

    private static List<Change> existingFile(HostPath path, Args args, HostView host) {
        FileState state = host.stat(path);
        if (state.kind() != Kind.FILE && state.kind() != Kind.OTHER) {
            throw new TaskFailure(path + " is " + Places.describe(state)
                    + ", not a file. Check the path, or set \"state\" to touch, directory or link.");
        }
        return args.permissions().on(path, host);
    }

    private static List<Change> folder(HostPath path, Args args, HostView host) {
        FileState state = host.stat(path);
        if (!state.exists()) {
            return Places.makeFolders(path, args.permissions(), host);
        }
        if (state.kind() != Kind.DIRECTORY) {
            throw new TaskFailure(path + " is " + Places.describe(state) + ", not a folder. Remove it first.");
        }
        if (!args.recurse() || args.permissions().equals(Permissions.KEEP)) {
            return args.permissions().on(path, host);
        }
        List<Change> changes = new ArrayList<>();
        descend(host.resolve(path), args, host, new HashSet<>(), changes);
        return changes;
    }

    private static void descend(HostPath path, Args args, HostView host, Set<HostPath> seen, List<Change> changes) {
        FileState state = host.stat(path);
        if (!state.exists() || !seen.add(path)) {
            return;
        }
        changes.addAll(args.permissions().on(path, host));
        if (state.kind() == Kind.DIRECTORY) {
            host.list(path).forEach(name -> descend(path.resolve(name), args, host, seen, changes));
        } else if (state.kind() == Kind.LINK && args.follow()) {
            descend(host.resolve(path), args, host, seen, changes);
        }
    }

    private static List<Change> touch(HostPath path, Args args, HostView host) {
        if (!host.stat(path).exists()) {
            Places.requireParent(path, host);
            Attributes attributes = args.permissions().missingFrom(FileState.ABSENT, false, host);
            return List.of(new Change.WriteFile(path, Content.of(""), attributes));
        }
        List<Change> changes = new ArrayList<>(args.permissions().on(path, host));
        String times = (args.accessTime().orElse(Time.NOW) == Time.NOW ? "a" : "")
                + (args.modificationTime().orElse(Time.NOW) == Time.NOW ? "m" : "");
        if (!times.isEmpty()) {
            Command command = Command.of("touch", "-c" + times, "--", path.text());
            changes.add(new Change.RunCommand("touch " + path, command, Change.Effect.DECLARED));
        }
        return changes;
    }
}
