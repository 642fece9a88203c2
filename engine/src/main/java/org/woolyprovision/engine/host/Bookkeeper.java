package org.woolyprovision.engine.host;

import java.util.Optional;
import org.woolyprovision.engine.host.shell.RemoteShell;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.transport.Become;

/**
 * A ledger, with the shell that writes in it for one session.
 *
 * @param become how {@code login} gets to be the user of {@code shell}
 * @param view the real host, as the user of {@code shell} sees it
 */
record Bookkeeper(Ledger ledger, Login login, Optional<Become> become, RemoteShell shell, HostView view) {}
