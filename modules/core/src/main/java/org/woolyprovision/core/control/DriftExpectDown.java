package org.woolyprovision.core.control;

import java.util.Map;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Note;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;

@Named("drift_expect_down")
@Doc("Tells `drift` that it is no alarm if these hosts cannot be reached, earlier or later in the run.")
public final class DriftExpectDown implements TaskModule<DriftExpectDown.Args> {

    record Args(
            @Doc("The reason for each host, by its name in the inventory.")
            Map<String, String> hosts) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        return Outcome.of(Result.OK.noting(args.hosts().entrySet().stream()
                .map(down -> new Note.ExpectedDown(down.getKey(), down.getValue()))
                .toList()));
    }
}
