package org.woolyprovision.engine.run;

import java.util.List;
import java.util.function.Function;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Change.Effect;
import org.woolyprovision.engine.plan.Change.RunCommand;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.engine.playbook.Task;

/** What the coordinator needs to know of a module's changes. */
final class Changes {
    private Changes() {}

    // What the host refuses is a result like any other, which failed_when may overrule.
    static Outcome plan(Function<HostView, Outcome> planner, HostView view) {
        try {
            return planner.apply(view);
        } catch (TaskFailure e) {
            return Outcome.of(Result.OK.failing(String.valueOf(e.getMessage())));
        }
    }

    static boolean alters(Change change) {
        return !(change instanceof RunCommand run && run.effect() == Effect.NONE);
    }

    static boolean isUnchecked(Change change) {
        return change instanceof RunCommand run && run.effect() == Effect.UNCHECKED;
    }

    // Nightly probes would otherwise fill the history, and push real runs out of it.
    static boolean areProbes(List<Change> changes, Task task, boolean dryRun) {
        return changes.stream().allMatch(Changes::isUnchecked) && (dryRun || ModuleTraits.neverChanges(task));
    }

    static boolean canBeUndone(Change change) {
        return !(change instanceof RunCommand run) || run.undo().isPresent();
    }
}
