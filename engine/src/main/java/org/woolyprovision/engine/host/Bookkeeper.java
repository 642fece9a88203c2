package org.woolyprovision.engine.host;

import org.woolyprovision.engine.host.shell.RemoteShell;
import org.woolyprovision.engine.plan.HostView;

/**
 * A ledger, with the shell that writes in it for one session.
 *
 * @param view the real host, as the user of {@code shell} sees it
 */
record Bookkeeper(Ledger ledger, RemoteShell shell, HostView view) {}
