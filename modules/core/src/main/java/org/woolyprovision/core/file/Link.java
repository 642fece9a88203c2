package org.woolyprovision.core.file;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.woolyprovision.engine.module.Expansion;
import org.woolyprovision.engine.plan.Attributes;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.FileState.Kind;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.plan.TaskFailure;

/** The {@code file} module's {@code state: link}. */
record Link(HostPath path, boolean force, boolean follow, Permissions permissions) {

    Outcome plan(Optional<String> source, HostView host) {
        FileState state = host.stat(path);
        String target = source.map(text -> Expansion.expand(text, host)).orElse(state.linkTarget());
        if (target.isEmpty()) {
            throw new TaskFailure(path + " is not a link yet. Say in \"src\" what it should point to.");
        }
        HostPath destination = path.parent().orElse(path).resolve(target);
        boolean dangling = !host.follow(destination).exists();
        if (dangling && !force && source.isPresent()) {
            throw new TaskFailure(path + " would point to " + destination
                    + ", which does not exist. Create that first, or set \"force: true\".");
        }
        boolean kept = state.kind() == Kind.LINK && state.linkTarget().equals(target);
        List<Change> changes = new ArrayList<>(kept ? List.of() : make(state, target, host));
        Result result = Result.OK.with("dest", path.text()).with("src", target).with("state", "link");
        if (!follow) {
            changes.addAll(kept ? permissions.on(path, host) : ownNewLink());
        } else if (!dangling) {
            changes.addAll(permissions.on(host.resolve(destination), host));
        } else if (!permissions.equals(Permissions.KEEP)) {
            result = result.warning(List.of(path + " leads nowhere, so owner and mode were not set."
                    + " With \"follow: false\" the owner applies to the link itself."));
        }
        return Outcome.of(changes).reporting(result);
    }

    private List<Change> make(FileState state, String target, HostView host) {
        Change link = new Change.MakeLink(path, target);
        if (!state.exists()) {
            Places.requireParent(path, host);
        } else if (state.kind() == Kind.DIRECTORY && !host.list(path).isEmpty()) {
            throw new TaskFailure(path + " is a folder with something in it. Move it away first.");
        } else if (state.kind() != Kind.LINK && !force) {
            throw new TaskFailure(
                    path + " is " + Places.describe(state) + ". Set \"force: true\" to put a link in its place.");
        }
        return state.kind() == Kind.DIRECTORY ? List.of(new Change.Remove(path), link) : List.of(link);
    }

    private List<Change> ownNewLink() {
        Attributes owners = new Attributes(Optional.empty(), permissions.owner(), permissions.group());
        return owners.isEmpty() ? List.of() : List.of(new Change.SetAttributes(path, owners));
    }
}
