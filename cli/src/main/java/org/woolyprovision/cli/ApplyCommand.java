package org.woolyprovision.cli;

import org.woolyprovision.cli.summary.Mode;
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

    @Override
    public int perform(Invocation invocation) {
        return new Execution(invocation, check ? Mode.PLAN : Mode.APPLY, diff).perform(flags);
    }
}
