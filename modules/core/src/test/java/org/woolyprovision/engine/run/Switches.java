package org.woolyprovision.engine.run;

import java.util.concurrent.atomic.AtomicInteger;
import org.woolyprovision.engine.report.RunListener;
import org.woolyprovision.engine.report.RunReport;

/** Lets tests in other packages reach what {@link Run} does not make public. */
public final class Switches {
    private Switches() {}

    /** {@code roundTrips} gets the count of the busiest connection. */
    public static RunReport execute(Run run, boolean readAhead, AtomicInteger roundTrips) {
        return run.execute(RunListener.SILENT, Inspector.NONE, readAhead, roundTrips::set);
    }
}
