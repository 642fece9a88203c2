package org.woolyprovision.engine.host;

import java.util.Optional;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.report.ChangeReport;

/** Makes changes one at a time, or pretends to. */
interface Performer {

    /** Called before each change. A failure here says nothing of the change, so it may be shown under {@code no_log}. */
    default void prepareFor(Change change) {}

    /** Empty if there was nothing to do. */
    Optional<ChangeReport> change(Change.OfPath change);

    ChangeReport describe(Change.RunCommand command);

    /** Empty if it was not really run. */
    Optional<CommandResult> run(Change.RunCommand command);
}
