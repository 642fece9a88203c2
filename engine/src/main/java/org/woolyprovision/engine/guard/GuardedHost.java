package org.woolyprovision.engine.guard;

import java.util.Collection;
import java.util.List;
import org.woolyprovision.engine.host.HostSession;
import org.woolyprovision.engine.journal.Origin;
import org.woolyprovision.engine.module.BoundCall;

/**
 * A host under its guards.
 *
 * @param calls one, or in a rollback all that the run took; the first does the holding
 * @param origin where the guard stands in the run
 * @param keep whether it stays held until the run ends
 */
public record GuardedHost(
        String host, HostSession session, List<BoundCall> calls, Origin origin, Policy policy, boolean keep) {
    boolean forces() {
        return policy.onBusy() == Policy.OnBusy.FORCE;
    }

    boolean holds() {
        return policy.onBusy() == Policy.OnBusy.HOLD;
    }

    static List<String> hosts(Collection<GuardedHost> guardedHosts) {
        return guardedHosts.stream().map(GuardedHost::host).toList();
    }
}
