package org.woolyprovision.engine.module;

import java.util.List;
import java.util.Map;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;

/** A module that works with a task's variables and the control machine's files, and never looks at the host. */
public interface ControlModule<A extends Record> extends TaskModule<A> {
    Outcome plan(A args, Scope variables, SearchPath files);

    /** Outside a playbook there are no variables and no folders. */
    @Override
    default Outcome plan(A args, HostView host) {
        return plan(args, Scope.of(Map.of()), new SearchPath(List.of()));
    }
}
