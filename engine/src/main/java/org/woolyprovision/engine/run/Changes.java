package org.woolyprovision.engine.run;

import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Change.Effect;
import org.woolyprovision.engine.plan.Change.RunCommand;

/** What the coordinator needs to know of a module's changes. */
final class Changes {
    private Changes() {}

    static boolean alters(Change change) {
        return !(change instanceof RunCommand run && run.effect() == Effect.NONE);
    }

    static boolean isUnchecked(Change change) {
        return change instanceof RunCommand run && run.effect() == Effect.UNCHECKED;
    }

    static boolean canBeUndone(Change change) {
        return !(change instanceof RunCommand run) || run.undo().isPresent();
    }
}
