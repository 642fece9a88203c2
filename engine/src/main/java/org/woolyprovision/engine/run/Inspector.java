package org.woolyprovision.engine.run;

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
}
