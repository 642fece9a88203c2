package org.woolyprovision.engine.rollback;

import java.util.List;
import java.util.function.Predicate;
import org.woolyprovision.engine.host.Journal;
import org.woolyprovision.engine.journal.Entry;
import org.woolyprovision.engine.journal.RecordedStep;

/** The steps of one run, in one journal, that are to be taken back. */
public record JournalSteps(Journal journal, List<RecordedStep> steps) {
    public JournalSteps only(Predicate<Entry> wanted) {
        return new JournalSteps(
                journal,
                steps.stream().filter(step -> wanted.test(step.entry())).toList());
    }

    /** Also true once that is undone. */
    public boolean hasAnythingToUndo() {
        return steps.stream().anyMatch(PlaySteps::canBeUndone);
    }

    List<RecordedStep> open() {
        return steps.stream().filter(step -> step.undoneBy().isEmpty()).toList();
    }
}
