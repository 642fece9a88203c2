package org.woolyprovision.engine.saved;

import java.util.Map;
import java.util.Set;
import org.woolyprovision.engine.transport.UnreachableException;

/** Keeps a host that a plan could not reach out of the run, which then goes for the others as it was planned. */
record Absentees(Map<String, Set<Integer>> passed) {

    void check(int step, String target) {
        Set<Integer> through = passed.get(target);
        if (through != null && !through.contains(step)) {
            throw new UnreachableException(
                    "it could not be reached for the plan, so it is left out. Make a new plan for it.");
        }
    }
}
