package org.woolyprovision.engine.transport;

import java.util.Optional;

/** One login on a host, kept open for the whole run. */
public interface Connection extends AutoCloseable {

    /**
     * Starts a long-lived {@code sh}, as the login user or through sudo.
     *
     * @throws UnreachableException if the connection is lost
     * @throws org.woolyprovision.engine.plan.TaskFailure if sudo refuses
     */
    ShellChannel openShell(Optional<Become> become);

    /** Also ends its shells. */
    @Override
    void close();
}
