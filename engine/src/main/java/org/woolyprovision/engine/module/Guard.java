package org.woolyprovision.engine.module;

import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;

/**
 * A module that a block names in {@code provision_guard}: it keeps new jobs off hosts, and tells which running ones the
 * block would harm. Each host has its own arguments, which are kept in its journal and must name no file on the control
 * machine. Questions about many hosts are put to one of them.
 */
public interface Guard<A extends Record> extends TaskModule<A> {
    /** Why a host is held. */
    enum Hold {
        /** This run is changing it. */
        WORK,
        /** It waits for a later run. */
        WAIT,
        /** Its change has failed, and it is not known to work. */
        FAILED
    }

    /** The host that is asked, with its own arguments. */
    record Place<A>(A args, HostView host) {}

    /**
     * Something that the block would harm.
     *
     * @param subject for the guard's own use, in {@link #onHost}
     * @param until when it ends at the latest, if that is known
     */
    record Obstacle(String subject, String description, Optional<Instant> until) {}

    /** @param othersWaiting how many machines wait beside those that were asked about */
    record Held(Set<String> working, Set<String> waiting, Set<String> failed, int othersWaiting) {}

    /** Maps are by the hosts' names in the inventory, here and below. A host with no obstacle may be left out. */
    Map<String, List<Obstacle>> obstacles(Map<String, A> hosts, Place<A> place);

    /** Corrects the obstacles by what only the host itself can tell. */
    default List<Obstacle> onHost(List<Obstacle> found, Place<A> own) {
        return found;
    }

    Held held(Map<String, A> hosts, Place<A> place);

    /** The hold must end by itself after {@code time}. One that is there already is lengthened. */
    Command hold(Collection<A> hosts, Hold why, Duration time, Place<A> place);

    /** Hosts that are not held are no fault. */
    Command release(Collection<A> hosts, Hold why, Place<A> place);

    /** The arguments for taking the block back. */
    A reversed(A args);

    @Override
    default Outcome plan(A args, HostView host) {
        throw new InputException("a guard is no task", "name it under provision_guard, in the vars of a block");
    }
}
