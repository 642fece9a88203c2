package org.woolyprovision.engine.run;

import org.woolyprovision.engine.playbook.Include;
import org.woolyprovision.engine.playbook.Included;
import org.woolyprovision.engine.playbook.Play;

/** Sees what each module asks for, before any of it is made. It is called from worker threads. */
@FunctionalInterface
public interface Inspector {
    Inspector NONE = proposal -> {};

    /** A {@code TaskFailure} from here fails the task, with nothing changed. */
    void inspect(Proposal proposal);

    /** Whether a real run will be held to this dry one, which must then plan nothing that rests on a busy host. */
    default boolean binds() {
        return false;
    }

    /** A host is about to take steps that were not known at load. Called between tasks, on the run's own thread. */
    default void included(Include include, Included included, Play play) {}
}
