package org.woolyprovision.engine.module;

import java.nio.file.Path;
import java.util.function.Function;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;

/** A module that may read a host, and whose changes are made, and recorded, on the control machine. */
public interface Fetching<A extends Record> extends TaskModule<A> {
    /**
     * Reads all that it needs of {@code host}, and gives what plans the changes on the control machine.
     *
     * @param forHost the name of the host that the task runs for, which is another if the task is delegated
     * @param playFolder where relative paths on the control machine start
     */
    Function<HostView, Outcome> collect(A args, HostView host, String forHost, Path playFolder);

    /** For a host that is the control machine. */
    @Override
    default Outcome plan(A args, HostView host) {
        return collect(args, host, host.name(), Path.of("").toAbsolutePath()).apply(host);
    }
}
