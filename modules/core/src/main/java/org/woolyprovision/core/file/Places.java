package org.woolyprovision.core.file;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.woolyprovision.engine.plan.Account;
import org.woolyprovision.engine.plan.Attributes;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.FileMode;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.FileState.Kind;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.plan.TaskFailure;

/** Questions about paths that several modules ask. */
final class Places {
    private Places() {}

    /** {@code path} as written, or what it leads to if it is a link. */
    static HostPath behind(HostPath path, HostView host) {
        return host.stat(path).kind() == Kind.LINK ? host.resolve(path) : path;
    }

    static boolean isFolder(HostPath path, HostView host) {
        return host.follow(path).kind() == Kind.DIRECTORY;
    }

    /** Makes {@code folder} and those above it where they are missing; only new ones get {@code permissions}. */
    static List<Change> makeFolders(HostPath folder, Permissions permissions, HostView host) {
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

    static void requireParent(HostPath path, HostView host) {
        Optional<HostPath> parent = path.parent().filter(folder -> !isFolder(folder, host));
        if (parent.isPresent()) {
            throw new TaskFailure("cannot create " + path + ": there is no folder " + parent.get()
                    + ". Make it first, with \"file\" and \"state: directory\".");
        }
    }

    static String describe(FileState state) {
        return switch (state.kind()) {
            case ABSENT -> "absent";
            case FILE -> "a file";
            case DIRECTORY -> "a folder";
            case LINK -> "a link to " + state.linkTarget();
            case OTHER -> "a device, socket or pipe";
        };
    }

    /** Adds the owner, group and mode that {@code path} has after {@code changes}, as far as they are known now. */
    static Result withAttributes(Result result, HostPath path, List<Change> changes, HostView host) {
        FileState state = host.stat(path);
        Attributes planned = changes.stream()
                .filter(change ->
                        change instanceof Change.OfPath ofPath && ofPath.path().equals(path))
                .map(Places::attributesOf)
                .reduce(Attributes.KEEP, (first, last) -> last);
        Optional<FileState> present = Optional.of(state).filter(FileState::exists);
        Optional<FileMode> mode = planned.mode().or(() -> present.map(FileState::mode));
        Result described = mode.map(bits -> result.with("mode", "0%03o".formatted(bits.bits())))
                .orElse(result);
        described = withAccount(described, "owner", "uid", planned.owner(), present.map(FileState::owner));
        return withAccount(described, "group", "gid", planned.group(), present.map(FileState::group));
    }

    private static Result withAccount(
            Result result, String nameKey, String idKey, Optional<String> planned, Optional<Account> present) {
        if (planned.isPresent()) {
            return planned.get().matches("\\d{1,10}")
                    ? result.with(idKey, Long.parseLong(planned.get()))
                    : result.with(nameKey, planned.get());
        }
        Result named =
                present.map(account -> result.with(nameKey, account.name())).orElse(result);
        return present.filter(account -> account.id() >= 0)
                .map(account -> named.with(idKey, account.id()))
                .orElse(named);
    }

    private static Attributes attributesOf(Change change) {
        if (change instanceof Change.WriteFile write) {
            return write.attributes();
        }
        if (change instanceof Change.MakeDirectory make) {
            return make.attributes();
        }
        return change instanceof Change.SetAttributes set ? set.attributes() : Attributes.KEEP;
    }
}
