package org.woolyprovision.core.control;

import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;

@Named("defer")
@Doc("Reports work that is left for later, which makes the run incomplete. The host goes on.")
public final class Defer implements TaskModule<Defer.Args> {

    record Args(@Doc("What is left, and what it waits for.") String msg) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        return Outcome.of(Result.OK.deferring(args.msg()));
    }
}
