package org.woolyprovision.core.control;

import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;

@Named("fail")
@Doc("Fails the task.")
public final class Fail implements TaskModule<Fail.Args> {

    record Args(
            @Doc("What to say.") @Default("Failed as requested from task")
            Object msg) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        return Outcome.of(Result.OK.with("msg", args.msg()).failing(Messages.show(args.msg())));
    }
}
