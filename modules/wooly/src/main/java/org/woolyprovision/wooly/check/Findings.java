package org.woolyprovision.wooly.check;

import java.util.ArrayList;
import java.util.List;
import org.woolyprovision.engine.plan.TaskFailure;

/** What the checks of one node found. Each text is a cause, a line break and a remedy. */
final class Findings {
    final List<String> problems = new ArrayList<>();
    final List<String> warnings = new ArrayList<>();

    /** A check that cannot be made is a problem, and does not hide the others. */
    void from(Runnable check) {
        try {
            check.run();
        } catch (TaskFailure e) {
            problems.add(String.valueOf(e.getMessage()));
        }
    }
}
