package org.woolyprovision.core.file;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.FileState.Kind;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.plan.TaskFailure;

/** Questions about paths that several modules ask. */
public final class Places {
    private Places() {}

    /** {@code path} as written, or what it leads to if it is a link. */
    public static HostPath behind(HostPath path, HostView host) {
        return host.stat(path).kind() == Kind.LINK ? host.resolve(path) : path;
    }

    public static boolean isFolder(HostPath path, HostView host) {
        return host.follow(path).kind() == Kind.DIRECTORY;
    }

    /** Makes {@code folder} and those above it where they are missing; only new ones get {@code permissions}. */
    public static List<Change> makeFolders(HostPath folder, Permissions permissions, HostView host) {
        if (host.stat(folder).exists()) {
            if (!isFolder(folder, host)) {
                throw new TaskFailure(folder + " is " + describe(host.stat(folder))
                        + ", and a folder is needed there. Remove it, or use another path.");
            }
            return List.of();
        }
        List<Change> changes = new ArrayList<>();
        folder.parent().ifPresent(parent -> changes.addAll(makeFolders(parent, permissions, host)));
        if (!folder.name().equals("..")) {
            changes.add(new Change.MakeDirectory(folder, permissions.missingFrom(FileState.ABSENT, true, host)));
        }
        return changes;
    }

    public static void requireParent(HostPath path, HostView host) {
        Optional<HostPath> parent = path.parent().filter(folder -> !isFolder(folder, host));
        if (parent.isPresent()) {
            throw new TaskFailure("cannot create " + path + ": there is no folder " + parent.get()
                    + ". Make it first, with \"file\" and \"state: directory\".");
        }
    }

    public static String describe(FileState state) {
        return switch (state.kind()) {
            case ABSENT -> "absent";
            case FILE -> "a file";
            case DIRECTORY -> "a folder";
            case LINK -> "a link to " + state.linkTarget();
            case OTHER -> "a device, socket or pipe";
        };
    }

    /** Adds the owner, mode, size and state that {@code path} has after {@code changes}, if it then leads anywhere. */
    public static Result withAttributes(Result result, HostPath path, List<Change> changes, HostView host) {
        Optional<FileState> found = host.after(changes).flatMap(later -> reachable(path, later));
        if (found.isEmpty()) {
            return result;
        }
        FileState state = found.get();
        return result.with("uid", state.owner().id())
                .with("gid", state.group().id())
                .with("owner", state.owner().name())
                .with("group", state.group().name())
                .with("mode", "0%03o".formatted(state.mode().bits()))
                .with("state", stateWord(state))
                .with("size", state.size());
    }

    private static Optional<FileState> reachable(HostPath path, HostView host) {
        try {
            return Optional.of(host.stat(path))
                    .filter(state -> host.follow(path).exists());
        } catch (TaskFailure e) {
            // A link may lead in a circle, or to a place that is closed.
            return Optional.empty();
        }
    }

    /** What the {@code file} module's {@code state} calls it. */
    static String stateWord(FileState state) {
        return switch (state.kind()) {
            case ABSENT -> "absent";
            case DIRECTORY -> "directory";
            case LINK -> "link";
            case FILE, OTHER -> state.inode().links() > 1 ? "hard" : "file";
        };
    }
}
