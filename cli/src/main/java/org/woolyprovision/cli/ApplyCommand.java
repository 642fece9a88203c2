package org.woolyprovision.cli;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.cli.summary.Mode;
import org.woolyprovision.engine.diagnostic.InputException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "apply",
        description = "Bring the hosts to the state that the playbook describes.",
        sortOptions = false,
        abbreviateSynopsis = true)
final class ApplyCommand implements Subcommand {
    @Mixin
    private RunFlags flags = new RunFlags();

    @Option(
            names = {"-C", "--check"},
            order = 1,
            description = "Change nothing; show what would change.")
    private boolean check;

    @Option(
            names = {"-D", "--diff"},
            order = 2,
            description = "Show the diff of each file.")
    private boolean diff;

    @Option(
            names = "--plan",
            paramLabel = "FILE",
            order = 3,
            description = "Do what this saved plan holds and no more, or refuse if it is stale.")
    private @Nullable String plan;

    @Option(names = "--confirm", order = 4, description = "Show the plan, and ask before applying it.")
    private boolean confirm;

    @Mixin
    private PlanKeyFlag key = new PlanKeyFlag();

    @Mixin
    private ListFlags listing = new ListFlags();

    @Override
    public int perform(Invocation invocation) {
        if (listing.isGiven()) {
            if (plan != null) {
                throw new InputException("a saved plan cannot be listed", "see what it holds with --check");
            }
            return listing.perform(flags, invocation);
        }
        if (confirm && check) {
            throw new InputException(
                    "--check changes nothing, so there is nothing to --confirm", "leave out one of them");
        }
        Optional<String> file = FlagValues.given("--plan", plan);
        ReviewedApply reviewed = new ReviewedApply(invocation, diff);
        if (file.isPresent()) {
            Preview checked = reviewed.check(file.get(), flags, key);
            return check ? reviewed.show(checked) : confirm ? reviewed.confirm(checked) : reviewed.apply(checked);
        }
        key.refuseWithout("--plan FILE");
        if (confirm) {
            return reviewed.confirm(Preview.fresh(invocation, flags));
        }
        return new Execution(invocation, check ? Mode.PLAN : Mode.APPLY, diff).perform(flags);
    }
}
