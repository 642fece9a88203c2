package org.woolyprovision.cli;

import java.util.Map;
import org.woolyprovision.cli.json.DriftDocument;
import org.woolyprovision.cli.summary.Check;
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

    @Mixin
    private DriftFlags driftFlags = new DriftFlags();

    @Mixin
    private ReportFlags reportFlags = new ReportFlags();

    @Override
    public int perform(Invocation invocation) {
        Delivery delivery = reportFlags.delivery(invocation.folder(), invocation::warn);
        DriftRun run = delivery.reportingFaults(invocation::warn, () -> DriftRun.check(invocation, flags, driftFlags));
        run.show();
        Check check = Check.of(delivery.name(), run.ending(), run.report());
        return invocation.end(
                delivery.conclude(check, invocation::warn), run.fields(Map.of("drift", DriftDocument.of(check))));
    }
}
