package org.woolyprovision.engine.plan;

import java.util.Optional;

/** Something that a module tells a drift check, beside its changes. Any other run passes over it. */
public sealed interface Note {

    /**
     * Something is wrong that no change of this task stands for.
     *
     * @param host where, if not on the host that is worked on; it need not be in the inventory
     * @param subject what is wrong, in words that stay the same from run to run
     * @param mendable whether apply puts it right
     */
    record Fault(Optional<String> host, String subject, String message, boolean mendable) implements Note {}

    /** It is no alarm if this host of the inventory cannot be reached. */
    record ExpectedDown(String host, String reason) implements Note {}
}
