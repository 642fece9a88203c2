package org.woolyprovision.engine.host;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.engine.report.ChangeReport;
import org.woolyprovision.engine.transport.UnreachableException;

/** Takes one task's changes through a performer, and hides what the task may not show. */
final class ChangeSequence {
    private static final String HIDDEN = "(hidden by no_log)";

    private final Visibility visibility;
    private final List<ChangeReport> reports = new ArrayList<>();
    private final List<CommandResult> results = new ArrayList<>();

    private boolean backedUp;

    ChangeSequence(Visibility visibility) {
        this.visibility = visibility;
    }

    Performed of(List<Change> changes, Supplier<Performer> performers) {
        try {
            if (!changes.isEmpty()) {
                Performer performer = performers.get();
                for (Change change : changes) {
                    performer.prepareFor(change);
                    if (!make(performer, change)) {
                        break;
                    }
                }
            }
            return new Performed(reports, results, Optional.empty());
        } catch (TaskFailure | UnreachableException e) {
            return new Performed(reports, results, Optional.of(e));
        }
    }

    /** Whether to go on. */
    private boolean make(Performer performer, Change change) {
        try {
            if (change instanceof Change.RunCommand command) {
                ChangeReport report = performer.describe(command);
                Optional<CommandResult> result = performer.run(command);
                add(report);
                result.ifPresent(results::add);
                return result.map(CommandResult::succeeded).orElse(true);
            }
            if (change instanceof Change.BackUp backup) {
                performer.change(
                        new Change.Restore(/* path= */ backup.copy(), /* copy= */ backup.path(), Optional.empty()));
                backedUp = true;
                return true;
            }
            performer
                    .change((Change.OfPath) change)
                    .map(report -> backedUp ? report.with(ChangeReport.BACKED_UP) : report)
                    .ifPresent(this::add);
            backedUp = false;
            return true;
        } catch (TaskFailure e) {
            if (visibility == Visibility.NOTHING) {
                throw new TaskFailure("a change could not be made, and no_log hides why; take no_log off to see it");
            }
            throw e;
        }
    }

    private void add(ChangeReport report) {
        reports.add(
                visibility == Visibility.NOTHING
                        ? new ChangeReport(report.action(), HIDDEN, List.of(), "", report.provisional())
                        : report);
    }
}
