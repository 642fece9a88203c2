package org.woolyprovision.core.file;

import java.util.List;
import java.util.Optional;
import org.woolyprovision.engine.plan.Attributes;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.FileMode;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.FileState.Kind;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;

/** The {@code mode}, {@code owner} and {@code group} arguments. */
public record Permissions(Optional<WantedMode> mode, Optional<String> owner, Optional<String> group) {
    public static final Permissions KEEP = new Permissions(Optional.empty(), Optional.empty(), Optional.empty());
    public static final String MODE = "Permissions: octal (`\"0644\"`) or symbolic (`u=rw,go=r`).";
    public static final String OWNER = "The owning user, by name or number.";
    public static final String GROUP = "The owning group, by name or number.";

    private static final int SET_ID = 06000;

    public Permissions withMode(Optional<WantedMode> other) {
        return new Permissions(other, owner, group);
    }

    /** What must be set on {@code state}, which may be a file or folder still to be made. */
    public Attributes missingFrom(FileState state, boolean directory, HostView host) {
        Optional<FileMode> bits = state.kind() == Kind.LINK
                ? Optional.empty()
                : mode.map(wanted -> wanted.applyTo(state, directory, host));
        Attributes missing = new Attributes(bits, owner, group).missingFrom(state);
        // A new owner clears the set-id bits, so a mode that has them is set again.
        boolean again = !missing.isEmpty()
                && bits.filter(wanted -> (wanted.bits() & SET_ID) != 0).isPresent();
        return again ? new Attributes(bits, missing.owner(), missing.group()) : missing;
    }

    /** The change, if any, that gives them to {@code path} itself, which exists. */
    public List<Change> on(HostPath path, HostView host) {
        FileState state = host.stat(path);
        Attributes missing = missingFrom(state, state.kind() == Kind.DIRECTORY, host);
        return missing.isEmpty() ? List.of() : List.of(new Change.SetAttributes(path, missing));
    }

    Attributes owners() {
        return new Attributes(Optional.empty(), owner, group);
    }
}
