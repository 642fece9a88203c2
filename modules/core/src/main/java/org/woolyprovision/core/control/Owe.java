package org.woolyprovision.core.control;

import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;

@Named("owe")
@Doc("Makes the host owe a handler, which this play, a later one or the next run then runs.")
public final class Owe implements TaskModule<Owe.Args> {

    record Args(@Doc("The handler's name.") String handler) {
        Args {
            if (handler.isBlank()) {
                throw new IllegalArgumentException("the handler's name is empty");
            }
        }
    }

    @Override
    public Outcome plan(Args args, HostView host) {
        return Outcome.of(Result.OK.owing(args.handler()));
    }
}
