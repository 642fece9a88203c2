package org.woolyprovision.engine.plan;

import java.util.Optional;

/** Wanted mode and ownership. What is left out stays as it is; on a new file it follows the host's defaults. */
public record Attributes(Optional<FileMode> mode, Optional<String> owner, Optional<String> group) {
    public static final Attributes KEEP = new Attributes(Optional.empty(), Optional.empty(), Optional.empty());

    /** A mode such as {@code 0644}, with any owner. */
    public static Attributes ofMode(String mode) {
        return new Attributes(Optional.of(FileMode.parse(mode)), Optional.empty(), Optional.empty());
    }

    /** Only those that {@code state} does not have yet. Owners and groups may be names or numbers. */
    public Attributes missingFrom(FileState state) {
        if (!state.exists()) {
            return this;
        }
        return new Attributes(
                mode.filter(wanted -> !wanted.equals(state.mode())),
                owner.filter(wanted -> !state.owner().matches(wanted)),
                group.filter(wanted -> !state.group().matches(wanted)));
    }

    public boolean isEmpty() {
        return equals(KEEP);
    }
}
