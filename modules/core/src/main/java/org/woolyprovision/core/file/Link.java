package org.woolyprovision.core.file;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.FileState.Kind;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.plan.TaskFailure;

/** The {@code file} module's {@code state: link} and {@code state: hard}. */
record Link(HostPath path, boolean force, boolean follow, FileOptions options, Times times) {
    /** A link as part of a tree that is copied, in a folder that exists or is planned. */
    static List<Change> exactly(HostPath path, String target, Permissions permissions, HostView host) {
        FileState state = host.stat(path);
        if (state.kind() == Kind.LINK && state.linkTarget().equals(target)) {
            return permissions.on(path, host);
        }
        List<Change> changes = new ArrayList<>();
        if (state.kind() == Kind.DIRECTORY) {
            if (!host.list(path).isEmpty()) {
                throw new TaskFailure(path + " is a folder with something in it. Move it away first.");
            }
            changes.add(new Change.Remove(path));
        }
        changes.add(new Change.MakeLink(path, target));
        if (!permissions.owners().isEmpty()) {
            changes.add(new Change.SetAttributes(path, permissions.owners()));
        }
        return changes;
    }

    Outcome symbolic(Optional<String> source, HostView host) {
        FileState state = host.stat(path);
        String target = source.orElse(state.linkTarget());
        if (target.isEmpty()) {
            throw new TaskFailure(path + " is not a link yet. Say in \"src\" what it should point to.");
        }
        // A target that the task does not name is reached through the link, so that a planted one is refused.
        HostPath destination =
                source.isEmpty() ? path : path.parent().orElse(path).resolve(target);
        boolean needsTarget = (source.isPresent() && !force)
                || (follow && !options.asksForNothing())
                || !times.asksForNothing()
                || source.isEmpty();
        boolean dangling = needsTarget && !host.follow(destination).exists();
        if (dangling && !force && source.isPresent()) {
            throw new TaskFailure(path + " would point to " + destination
                    + ", which does not exist. Create that first, or set \"force: true\".");
        }
        List<Change> changes = new ArrayList<>(exactly(path, target, Permissions.KEEP, host));
        if (!state.exists()) {
            Places.requireParent(path, host);
        } else if (state.kind() != Kind.LINK) {
            requireForce(state);
        }
        Result result = Result.OK
                .with("src", source.isPresent() || (follow && !dangling) ? target : null)
                .with("state", "link");
        if (!follow && changes.isEmpty()) {
            changes.addAll(options.on(path, host));
        } else if (!follow) {
            changes = new ArrayList<>(exactly(path, target, options.permissions(), host));
            changes.addAll(options.labelOn(path, host));
        } else if (dangling && !options.asksForNothing()) {
            result = result.warning(List.of(path + " leads nowhere, so owner and mode were not set."
                    + " With \"follow: false\" the owner applies to the link itself."));
        } else if (!options.asksForNothing()) {
            changes.addAll(options.on(host.resolve(destination), host));
        }
        if (!dangling && !times.asksForNothing()) {
            changes.addAll(times.on(host.resolve(destination), host));
        }
        return Outcome.of(changes).reporting(result);
    }

    /** Attributes go to the source first, so that a plan shows them under both names. */
    Outcome hard(Optional<String> source, HostView host) {
        FileState state = host.stat(path);
        if (source.isEmpty() && !Places.stateWord(state).equals("hard")) {
            throw new TaskFailure(path + " is not a hard link yet. Say in \"src\" which file it should be a name of.");
        }
        HostPath named = source.map(HostPath::new).orElse(path);
        if (!host.follow(named).exists()) {
            throw new TaskFailure(
                    "cannot link " + path + " to " + named + ", which does not exist. Create that first.");
        }
        HostPath original = follow ? Places.behind(named, host) : named;
        List<Change> changes = new ArrayList<>(options.on(original, host));
        changes.addAll(times.on(original, host));
        boolean kept = state.exists()
                && (state.inode().isSameAs(host.stat(original).inode())
                        || state.linkTarget().equals(named.text()));
        if (!kept) {
            if (state.exists() && state.kind() != Kind.LINK) {
                requireForce(state);
            }
            changes.add(new Change.MakeHardLink(path, original));
        }
        return Outcome.of(changes)
                .reporting(Result.OK.with("src", source.orElse(null)).with("state", "hard"));
    }

    private void requireForce(FileState state) {
        if (!force) {
            throw new TaskFailure(
                    path + " is " + Places.describe(state) + ". Set \"force: true\" to put a link in its place.");
        }
    }
}
