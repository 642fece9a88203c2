package org.woolyprovision.core.file;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Included;
import org.woolyprovision.engine.plan.Attributes;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.FileState.Kind;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.plan.TaskFailure;

/** How {@code copy} and {@code template} put content on a host. */
record Delivery(
        @Doc("Whether to replace a file that is there already.") @Default("true")
        boolean force,

        @Doc("Whether to write through a link at `dest`; otherwise a file takes its place.") @Default("false")
        boolean follow,

        @Doc(Backups.DOC) @Default("false") boolean backup,
        @Doc(Validator.DOC) Optional<Validator> validate,
        @Doc("The SHA-1 that the new content must have.") Optional<String> checksum,

        @Doc("Permissions of the folders that it makes or copies.")
        Optional<WantedMode> directoryMode,

        @Included FileOptions options) {

    Delivery {
        WantedMode.refusePreserve(directoryMode);
    }

    Delivery withoutFollowing() {
        return new Delivery(force, false, backup, validate, checksum, directoryMode, options);
    }

    FileOptions ofFolders() {
        return options.withMode(directoryMode);
    }

    /** Delivers one file, which is called {@code name} if the destination is a folder. */
    Outcome one(Payload payload, String name, Destination destination, Result start, HostView host) {
        List<Change> changes = new ArrayList<>();
        HostPath path = destination.path();
        String shown = destination.written().shown();
        if (destination.folder() || Places.isFolder(path, host)) {
            changes.addAll(ofFolders().makeFolders(path, host));
            path = path.resolve(name);
            shown = destination.written().shown(name);
        } else if (!host.stat(path).exists()) {
            Places.requireParent(path, host);
        }
        if (keeps(path, host)) {
            Result kept = start.with("dest", shown).with("msg", "file already exists");
            return Outcome.of(Places.withAttributes(kept, path, changes, host));
        }
        changes.addAll(write(payload, path, host));
        return Outcome.of(changes).reporting(describe(payload, path, shown, changes, start, host));
    }

    Result describe(Payload payload, HostPath path, String shown, List<Change> changes, Result start, HostView host) {
        HostPath target = target(path, host);
        String dest = target.equals(path) ? shown : target.text();
        Result result = start.with("dest", dest)
                .with("path", dest)
                .with("state", "file")
                .with("checksum", payload.digest(Digests.Algorithm.SHA1, host))
                .with("md5sum", payload.digest(Digests.Algorithm.MD5, host));
        for (Change change : changes) {
            if (change instanceof Change.BackUp kept) {
                result = result.with("backup_file", kept.copy().text());
            }
        }
        return Places.withAttributes(result, target, changes, host);
    }

    /** The changes for one file, in a folder that exists or is planned. */
    List<Change> write(Payload payload, HostPath path, HostView host) {
        if (keeps(path, host)) {
            return List.of();
        }
        HostPath target = target(path, host);
        FileState state = host.stat(target);
        boolean link = state.kind() == Kind.LINK;
        if (state.exists() && state.kind() != Kind.FILE && !link) {
            throw new TaskFailure(
                    target + " is " + Places.describe(state) + ", not a file. Remove it, or use another path.");
        }
        boolean same = state.kind() == Kind.FILE && host.checksum(target).equals(Optional.of(payload.sha256(host)));
        if (!same || payload instanceof Payload.Remote) {
            requireChecksum(payload, path, host);
        }
        FileOptions wanted = options.preserving(() -> payload.mode(host));
        if (same) {
            return wanted.on(target, host);
        }
        List<Change> changes = new ArrayList<>();
        if (backup) {
            Backups.of(target, host).ifPresent(changes::add);
        }
        Attributes attributes = payload.attributes(wanted.permissions(), target, link ? FileState.ABSENT : state, host);
        changes.add(payload.writeTo(path, attributes, validate.flatMap(Validator::command), wanted.liberties(link)));
        changes.addAll(wanted.onNew(target, host));
        return changes;
    }

    private void requireChecksum(Payload payload, HostPath path, HostView host) {
        checksum.filter(expected -> !expected.isEmpty()).ifPresent(expected -> {
            String actual = payload.digest(Digests.Algorithm.SHA1, host);
            if (!actual.equals(expected)) {
                throw new TaskFailure("the new content of " + path + " has the SHA-1 " + actual + ", not " + expected
                        + ". Check the source, or correct \"checksum\".");
            }
        });
    }

    private HostPath target(HostPath path, HostView host) {
        return follow ? Places.behind(path, host) : path;
    }

    boolean keeps(HostPath path, HostView host) {
        return !force && host.stat(target(path, host)).exists();
    }
}
