package org.woolyprovision.engine.plan;

import java.time.Instant;
import java.util.Optional;

/** What a file's time of access or of modification is set to. */
public record Stamp(boolean moves, Optional<Instant> fixed) {
    public static final Stamp KEEP = new Stamp(false, Optional.empty());

    /** By the host's clock, when the change is made. */
    public static final Stamp NOW = new Stamp(true, Optional.empty());

    public static Stamp at(Instant time) {
        return new Stamp(true, Optional.of(time));
    }

    /** {@link #KEEP} if the time is {@code present} already. */
    public Stamp missingFrom(Instant present) {
        return fixed.equals(Optional.of(present)) ? KEEP : this;
    }

    public Instant appliedTo(Instant present, Instant now) {
        return moves ? fixed.orElse(now) : present;
    }

    @Override
    public String toString() {
        return moves ? fixed.map(Instant::toString).orElse("now") : "keep";
    }
}
