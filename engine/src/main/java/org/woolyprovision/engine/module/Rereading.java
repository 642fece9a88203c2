package org.woolyprovision.engine.module;

import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;

/**
 * A module that makes something read its files again, and so has work to do after a rollback has put those files back.
 * Its finished arguments are kept in the host's journal. They must name no file on the control machine.
 */
public interface Rereading<A extends Record> extends TaskModule<A> {
    /**
     * What a rollback is about to do on a host.
     *
     * @param removes the paths that go
     * @param imminent whether the later plays are really undone by now; if not, this host's view only pretends so
     */
    record Prospect(Set<HostPath> removes, boolean imminent) {}

    /** Whether a call is to be repeated. One that is no handler is asked about only if it changes something. */
    default boolean repeats(A args, boolean asHandler) {
        return asHandler;
    }

    /** The recorded arguments, with those that steer a run and not its result taken from the rollback's own variables. */
    default A steered(A args, Function<String, Optional<String>> variables) {
        return args;
    }

    /** What to do once the files are back. It must not bring back what the rollback has stopped or removed. */
    default Outcome afterRollback(A args, HostView host) {
        return plan(args, host);
    }

    /** Why the play must not be taken back now, with the remedy. */
    default Optional<String> objection(A args, HostView host, Prospect prospect) {
        return Optional.empty();
    }
}
