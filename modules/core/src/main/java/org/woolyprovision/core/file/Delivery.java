package org.woolyprovision.core.file;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.woolyprovision.engine.plan.Attributes;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.FileMode;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.FileState.Kind;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.plan.TaskFailure;

/** How {@code copy} and {@code template} put content on a host. */
record Delivery(
        Permissions permissions,
        Optional<WantedMode> directoryMode,
        boolean force,
        boolean follow,
        Optional<Validator> validator) {
    static final String FORCE = "Whether to replace a file that is there already.";
    static final String FOLLOW = "Whether to write through a link at `dest`; `false` puts a file in its place.";

    /** With the mode of the source in place of {@code preserve}. */
    Delivery from(Supplier<FileMode> sourceMode) {
        Optional<WantedMode> mode =
                permissions.mode().map(wanted -> wanted.preserves() ? WantedMode.of(sourceMode.get()) : wanted);
        return new Delivery(permissions.withMode(mode), directoryMode, force, follow, validator);
    }

    Permissions ofFolders() {
        return permissions.withMode(directoryMode);
    }

    /** Delivers one file, which is called {@code name} if the destination is a folder. */
    Outcome one(Content content, String name, Destination destination, HostView host) {
        List<Change> changes = new ArrayList<>();
        HostPath path = destination.path();
        if (destination.folder() || Places.isFolder(path, host)) {
            changes.addAll(Places.makeFolders(path, ofFolders(), host));
            path = path.resolve(name);
        } else if (!host.stat(path).exists()) {
            Places.requireParent(path, host);
        }
        Result result = Result.OK.with("dest", path.text());
        if (keeps(path, host)) {
            return Outcome.of(result);
        }
        changes.addAll(write(content, path, host));
        result = result.with("checksum", Digests.of(content, Digests.Algorithm.SHA1))
                .with("size", content.size())
                .with("state", "file");
        return Outcome.of(changes).reporting(Places.withAttributes(result, target(path, host), changes, host));
    }

    /** The changes for one file, in a folder that exists or is planned. */
    List<Change> write(Content content, HostPath path, HostView host) {
        if (keeps(path, host)) {
            return List.of();
        }
        HostPath target = target(path, host);
        FileState state = host.stat(target);
        if (state.kind() == Kind.LINK) {
            return replaceLink(content, path, host);
        }
        if (state.exists() && state.kind() != Kind.FILE) {
            throw new TaskFailure(
                    target + " is " + Places.describe(state) + ", not a file. Remove it, or use another path.");
        }
        if (state.exists() && host.checksum(target).equals(Optional.of(content.sha256()))) {
            return permissions.on(target, host);
        }
        Attributes attributes = permissions.missingFrom(state, false, host);
        return List.of(new Change.WriteFile(path, content, attributes, validator.map(Validator::command)));
    }

    private List<Change> replaceLink(Content content, HostPath path, HostView host) {
        if (validator.isPresent()) {
            throw new TaskFailure(path + " is a link, and would be gone before \"validate\" could refuse the new file."
                    + " Set \"follow: true\", or remove the link first.");
        }
        Attributes attributes = permissions.missingFrom(FileState.ABSENT, false, host);
        return List.of(new Change.Remove(path), new Change.WriteFile(path, content, attributes));
    }

    private HostPath target(HostPath path, HostView host) {
        return follow ? Places.behind(path, host) : path;
    }

    private boolean keeps(HostPath path, HostView host) {
        return !force && host.stat(target(path, host)).exists();
    }
}
