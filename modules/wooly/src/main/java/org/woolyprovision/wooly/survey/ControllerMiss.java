package org.woolyprovision.wooly.survey;

import org.woolyprovision.engine.visit.Visit;

/** Without the controller, nothing can be said of the cluster. */
public final class ControllerMiss extends RuntimeException {
    private final boolean unreachable;

    public ControllerMiss(String controller, Visit.Miss miss) {
        super(controller + ": " + miss.reason());
        this.unreachable = miss.unreachable();
    }

    public boolean isUnreachable() {
        return unreachable;
    }
}
