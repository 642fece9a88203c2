package org.woolyprovision.core.run;

import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;

@Named("busy")
@Doc("Always leaves its work for later.")
public final class Busy implements TaskModule<Busy.Args> {
    record Args() {}

    @Override
    public Outcome plan(Args args, HostView host) {
        return Outcome.of(Result.OK.deferring("jobs are running"));
    }
}
