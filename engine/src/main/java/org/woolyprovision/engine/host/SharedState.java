package org.woolyprovision.engine.host;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.woolyprovision.engine.host.change.Diffs;
import org.woolyprovision.engine.host.view.Contents;
import org.woolyprovision.engine.journal.RunHeader;

/** What all hosts share within a run. */
record SharedState(
        RunHeader header,
        boolean dryRun,
        boolean readAhead,
        Contents contents,
        Diffs diffs,
        Claims claims,
        AtomicInteger changes,
        Map<String, Machine> machines) {

    SharedState(RunInfo info, boolean dryRun, boolean readAhead) {
        this(
                info.header(),
                dryRun,
                readAhead,
                new Contents(),
                new Diffs(),
                new Claims(),
                new AtomicInteger(),
                new ConcurrentHashMap<>());
    }

    Machine machineOf(Login login) {
        return machines.computeIfAbsent(login.machine(), key -> new Machine(changes));
    }
}
