package org.woolyprovision.engine.testing;

import java.util.List;
import java.util.stream.Collectors;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.report.ChangeReport;

/** What one task did or would do, and what it reported. In a dry run {@code result} is only what is known beforehand. */
public record Applied(List<ChangeReport> reports, Result result, List<CommandResult> commands) {

    public boolean changed() {
        return reports.stream().anyMatch(report -> report.action() != ChangeReport.Action.CHECK);
    }

    /** All diffs, one after another. */
    public String diff() {
        return reports.stream().map(ChangeReport::diff).collect(Collectors.joining());
    }
}
