package org.woolyprovision.cli;

import org.woolyprovision.cli.summary.Mode;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "drift",
        description = "Show only what differs from the playbook, and exit 2 if anything does.",
        sortOptions = false,
        abbreviateSynopsis = true)
final class DriftCommand extends ImpliedDryRun {
    @Mixin
    private RunFlags flags = new RunFlags();

    @Override
    public int perform(Invocation invocation) {
        return new Execution(invocation, Mode.DRIFT, true).perform(flags);
    }
}
