package org.woolyprovision.core.file;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.woolyprovision.engine.plan.Attributes;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.plan.TaskFailure;

/**
 * A folder on the host, as {@code copy} takes it. What is copied keeps its mode; {@code owner} and {@code group} go to
 * all that is in the destination, and {@code mode} only to the folder at its top.
 */
record RemoteTree(WrittenPath source, boolean followLinks, Delivery delivery, HostView host) {
    Outcome copyTo(Destination destination) {
        String name = source.endsInSlash() ? "" : source.path().name();
        HostPath copy = destination.path().resolve(name);
        boolean into = destination.folder() || Places.isFolder(destination.path(), host);
        HostPath top = into ? copy : destination.path();
        Result result = Result.OK
                .with("src", source.shown())
                .with(
                        "dest",
                        into
                                ? destination.written().shown(name)
                                : destination.written().shown());
        if (!delivery.force() && host.follow(top).exists()) {
            return Outcome.of(Places.withAttributes(result.with("msg", "file already exists"), top, List.of(), host));
        }
        List<Change> changes = new ArrayList<>();
        if (destination.folder()) {
            changes.addAll(delivery.ofFolders().makeFolders(destination.path(), host));
        } else if (!into) {
            Places.requireParent(top, host);
            changes.addAll(name.isEmpty() ? List.of() : Places.makeFolders(top, Permissions.KEEP, host));
        }
        boolean planned = destination.folder() && name.isEmpty();
        if (!planned && !Places.isFolder(copy, host)) {
            changes.add(makeFolder(copy, host.follow(source.path())));
        }
        if (!owners().equals(Permissions.KEEP)) {
            Trees.walk(host.resolve(copy), false, host).forEach(path -> changes.addAll(owners().on(path, host)));
        }
        copyContents(host.resolve(source.path()), copy, new HashSet<>(), changes);
        FileOptions options =
                delivery.options().preserving(() -> host.follow(source.path()).mode());
        host.after(changes)
                .map(later -> options.on(Places.behind(top, later), later))
                .ifPresent(changes::addAll);
        return Outcome.of(changes)
                .reporting(
                        Places.withAttributes(result.with("checksum", null).with("md5sum", null), top, changes, host));
    }

    private void copyContents(HostPath from, HostPath to, Set<HostPath> above, List<Change> changes) {
        if (!above.add(from)) {
            throw new TaskFailure("cannot copy " + source.shown() + ": a link in it leads back to " + from
                    + ". Remove the link, or leave out \"local_follow\".");
        }
        host.entries(from).forEach((name, own) -> {
            HostPath entry = from.resolve(name);
            HostPath path = to.resolve(name);
            FileState state = followLinks && host.follow(entry).exists() ? host.follow(entry) : own;
            switch (state.kind()) {
                case LINK ->
                    changes.addAll(
                            host.stat(path).exists()
                                    ? List.of()
                                    : Link.exactly(path, state.linkTarget(), owners(), host));
                case FILE -> copyFile(entry, state, path).ifPresent(changes::add);
                case DIRECTORY -> {
                    if (!Places.isFolder(path, host)) {
                        changes.add(makeFolder(path, state));
                    }
                    copyContents(host.resolve(entry), path, above, changes);
                }
                default ->
                    throw new TaskFailure("cannot copy " + entry + ": it is " + Places.describe(state)
                            + ". Move it out of the source.");
            }
        });
        above.remove(from);
    }

    private Optional<Change> copyFile(HostPath from, FileState state, HostPath to) {
        return host.checksum(to)
                        .filter(present -> host.checksum(from).equals(Optional.of(present)))
                        .isPresent()
                ? Optional.empty()
                : Optional.of(new Change.CopyFile(
                        to,
                        from,
                        like(state),
                        Optional.empty(),
                        delivery.options().liberties(false)));
    }

    private Change makeFolder(HostPath path, FileState original) {
        return new Change.MakeDirectory(path, like(original));
    }

    private Attributes like(FileState original) {
        return new Attributes(Optional.of(original.mode()), owners().owner(), owners().group());
    }

    private Permissions owners() {
        return delivery.options().permissions().withMode(Optional.empty());
    }
}
