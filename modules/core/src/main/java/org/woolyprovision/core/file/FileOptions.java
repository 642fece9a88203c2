package org.woolyprovision.core.file;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.woolyprovision.engine.module.Alias;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Change.Liberty;
import org.woolyprovision.engine.plan.FileMode;
import org.woolyprovision.engine.plan.FileState.Kind;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;

/** The arguments that every module has which makes or edits files. */
public record FileOptions(
        @Doc(Permissions.MODE + " Where there is a source, `preserve` takes its mode.")
        Optional<WantedMode> mode,

        @Doc(Permissions.OWNER) Optional<String> owner,
        @Doc(Permissions.GROUP) Optional<String> group,

        @Doc("The user in the SELinux label, or `_default`.")
        Optional<String> seuser,

        @Doc("The role in the SELinux label, or `_default`.")
        Optional<String> serole,

        @Doc("The type in the SELinux label, or `_default`.")
        Optional<String> setype,

        @Doc("The level in the SELinux label, or `_default`.")
        Optional<String> selevel,

        @Doc("Flags as `chattr` takes them: `+i`, `-i`, or all that it should have.") @Alias("attr")
        Optional<FlagChange> attributes,

        @Doc("Whether a file that is a mount point may be written in place.") @Default("false")
        boolean unsafeWrites) {

    public Permissions permissions() {
        return new Permissions(mode, owner, group);
    }

    FileOptions withMode(Optional<WantedMode> other) {
        return new FileOptions(other, owner, group, seuser, serole, setype, selevel, attributes, unsafeWrites);
    }

    /** With the mode of the source in place of {@code preserve}. */
    FileOptions preserving(Supplier<FileMode> source) {
        return withMode(mode.map(wanted -> wanted.preserves() ? WantedMode.of(source.get()) : wanted));
    }

    boolean asksForNothing() {
        return Stream.of(mode, owner, group, seuser, serole, setype, selevel, attributes)
                .allMatch(Optional::isEmpty);
    }

    /** Whether it asks for a label or for flags. */
    public boolean marksFiles() {
        return Stream.of(seuser, serole, setype, selevel, attributes).anyMatch(Optional::isPresent);
    }

    public Set<Liberty> liberties(boolean replacesLink) {
        Set<Liberty> liberties = EnumSet.noneOf(Liberty.class);
        if (unsafeWrites) {
            liberties.add(Liberty.OVERWRITE_MOUNTED);
        }
        if (replacesLink) {
            liberties.add(Liberty.REPLACE_LINK);
        }
        return liberties;
    }

    /** The changes that give all this to {@code path} itself, which exists. */
    public List<Change> on(HostPath path, HostView host) {
        List<Change> changes = new ArrayList<>(permissions().on(path, host));
        changes.addAll(labelOn(path, host));
        if (host.stat(path).kind() != Kind.LINK) {
            attributes.flatMap(flags -> flags.on(path, host)).ifPresent(changes::add);
        }
        return changes;
    }

    /** The label and the flags for what the task has just made or written, which has its permissions already. */
    public List<Change> onNew(HostPath path, HostView host) {
        List<Change> changes = new ArrayList<>();
        changes.addAll(labelOn(path, host));
        attributes.flatMap(flags -> flags.onNew(path)).ifPresent(changes::add);
        return changes;
    }

    /** Makes {@code folder} and those above it where they are missing; only new ones get these options. */
    List<Change> makeFolders(HostPath folder, HostView host) {
        List<Change> changes = new ArrayList<>();
        for (Change make : Places.makeFolders(folder, permissions(), host)) {
            changes.add(make);
            changes.addAll(onNew(((Change.OfPath) make).path(), host));
        }
        return changes;
    }

    List<Change> labelOn(HostPath path, HostView host) {
        List<String> parts = Stream.of(seuser, serole, setype, selevel)
                .map(part -> part.orElse(""))
                .toList();
        return new SecurityLabel(parts).on(path, host).stream().toList();
    }
}
