package org.woolyprovision.engine.host;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.woolyprovision.engine.host.view.Overlay;
import org.woolyprovision.engine.host.view.ReadCache;
import org.woolyprovision.engine.plan.HostPath;

/** What all inventory names of one machine share within a run. */
record Machine(ReadCache cache, Overlay overlay, Map<HostPath, Ledger> ledgers) {

    Machine(AtomicInteger changesOfRun) {
        this(new ReadCache(changesOfRun), new Overlay(), new ConcurrentHashMap<>());
    }
}
