package org.woolyprovision.engine.rollback;

import java.util.Comparator;
import java.util.List;
import org.woolyprovision.engine.host.HostSession;
import org.woolyprovision.engine.host.Journal;
import org.woolyprovision.engine.host.Visibility;
import org.woolyprovision.engine.journal.Entry;
import org.woolyprovision.engine.journal.RecordedStep;
import org.woolyprovision.engine.journal.Step;

/** One thing that a rollback does in one journal: for a file, that may be several writes taken back as one. */
record UndoStep(Journal journal, List<RecordedStep> steps) {
    Entry first() {
        return steps.get(0).entry();
    }

    /** The least that any of its steps may show. */
    Visibility visibility() {
        return steps.stream()
                .map(step -> Visibility.of(step.entry()))
                .max(Comparator.naturalOrder())
                .orElseThrow();
    }

    HostSession session() {
        return first().step() instanceof Step.OnPath ? journal.forPathsOf(first().user()) : journal.as(first().user());
    }
}
