package org.woolyprovision.cli;

import org.woolyprovision.cli.summary.Mode;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "plan",
        description = "Show what apply would change, with diffs, and change nothing.",
        sortOptions = false,
        abbreviateSynopsis = true)
final class PlanCommand extends ImpliedDryRun {
    @Mixin
    private RunFlags flags = new RunFlags();

    @Override
    public int perform(Invocation invocation) {
        return new Execution(invocation, Mode.PLAN, true).perform(flags);
    }
}
