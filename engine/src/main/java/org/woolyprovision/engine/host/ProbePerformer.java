package org.woolyprovision.engine.host;

import java.util.Optional;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.report.ChangeReport;

/** Runs commands as if they had no effect, and reports them as they are. */
record ProbePerformer(Performer real) implements Performer {
    @Override
    public Optional<ChangeReport> change(Change.OfPath change) {
        throw new IllegalArgumentException("a probe changes no path");
    }

    @Override
    public ChangeReport describe(Change.RunCommand command) {
        return real.describe(command);
    }

    @Override
    public Optional<CommandResult> run(Change.RunCommand command) {
        return real.run(new Change.RunCommand(command.description(), command.command(), Change.Effect.NONE));
    }
}
