package org.woolyprovision.wooly.check;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.woolyprovision.engine.plan.Note;
import org.woolyprovision.engine.plan.TaskFailure;

/** What the checks of one node found. Each text is a cause, a line break and a remedy. */
final class Findings {
    final List<Note.Fault> faults = new ArrayList<>();
    final List<String> warnings = new ArrayList<>();

    /** {@code subject} keeps the problems apart in a drift report, where each can be silenced alone. */
    void problem(String subject, String text) {
        faults.add(new Note.Fault(Optional.empty(), subject, text, false));
    }

    List<String> problems() {
        return faults.stream().map(Note.Fault::message).toList();
    }

    /** A check that cannot be made is a problem, and does not hide the others. */
    void from(String subject, Runnable check) {
        try {
            check.run();
        } catch (TaskFailure e) {
            problem(subject, String.valueOf(e.getMessage()));
        }
    }
}
