package org.woolyprovision.engine.rollback;

import java.util.List;
import java.util.Optional;
import org.woolyprovision.engine.report.HostResult;
import org.woolyprovision.engine.report.Status;
import org.woolyprovision.engine.transport.UnreachableException;

/** Results that are no more than a word about a host. */
public final class HostResults {
    private HostResults() {}

    public static HostResult of(String host, Status status, String message) {
        return new HostResult(host, host, Optional.empty(), status, message, List.of(), List.of(), List.of());
    }

    public static HostResult ofFault(String host, RuntimeException fault) {
        return of(
                host,
                fault instanceof UnreachableException ? Status.UNREACHABLE : Status.FAILED,
                String.valueOf(fault.getMessage()));
    }
}
