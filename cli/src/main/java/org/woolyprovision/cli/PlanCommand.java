package org.woolyprovision.cli;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.cli.summary.Mode;
import org.woolyprovision.engine.diagnostic.InputException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "plan",
        description = "Show what apply would change, with diffs, and change nothing.",
        sortOptions = false,
        abbreviateSynopsis = true)
final class PlanCommand extends ImpliedDryRun {
    @Mixin
    private RunFlags flags = new RunFlags();

    @Option(
            names = {"-o", "--out"},
            paramLabel = "FILE",
            order = 1,
            description = "Save the plan, for apply --plan.")
    private @Nullable String out;

    @Mixin
    private PlanKeyFlag key = new PlanKeyFlag();

    @Mixin
    private ListFlags listing = new ListFlags();

    @Override
    public int perform(Invocation invocation) {
        if (listing.isGiven()) {
            if (out != null) {
                throw new InputException("a listing saves no plan", "leave out -o, or the --list flags");
            }
            return listing.perform(flags, invocation);
        }
        Optional<String> file = FlagValues.given("--out", out);
        if (file.isPresent()) {
            return PlanSaving.perform(invocation, flags, file.get(), key);
        }
        key.refuseWithout("-o FILE");
        return new Execution(invocation, Mode.PLAN, true).perform(flags);
    }
}
