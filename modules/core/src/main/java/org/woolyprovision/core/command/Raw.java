package org.woolyprovision.core.command;

import java.util.Optional;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.FreeForm;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;

@Named("raw")
@Doc("Runs text in a shell, and reports its output as it is. A dry run does not run it.")
public final class Raw implements TaskModule<Raw.Args> {

    record Args(
            @Doc("The text to run.") @FreeForm String cmd,
            @Doc("The shell; left out, `sh`.") Optional<HostPath> executable) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        Execution execution =
                new Execution(Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty(), false, false);
        return Outcome.of(execution.change(
                        ShellModule.command(args.executable(), args.cmd()),
                        args.cmd().strip()))
                .then(results -> execution.conclude(Result.OK, results.get(0)));
    }
}
