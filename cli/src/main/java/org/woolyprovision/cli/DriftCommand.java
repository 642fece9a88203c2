package org.woolyprovision.cli;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.woolyprovision.cli.json.DriftDocument;
import org.woolyprovision.cli.summary.Check;
import org.woolyprovision.cli.summary.Ending;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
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
        DriftRun run = check(invocation, delivery);
        run.show();
        Check check = Check.of(delivery.name(), run.ending(), run.report());
        List<String> failures = delivery.deliver(check);
        failures.forEach(invocation::warn);
        // Exit 2 would pass for a working timer, when the news may have reached nobody.
        Ending ending = failures.isEmpty() || run.ending() == Ending.BAD_INPUT ? run.ending() : Ending.FAILED;
        return invocation.end(ending, run.fields(Map.of("drift", DriftDocument.of(check))));
    }

    /** A check that cannot run says so in its reports, or the last good ones would go on saying that all is well. */
    private DriftRun check(Invocation invocation, Delivery delivery) {
        Instant started = Instant.now();
        try {
            delivery.prepare();
        } catch (InputException e) {
            // The error already names the destinations that will fail.
            delivery.deliver(Check.failed(delivery.name(), Ending.BAD_INPUT, started, e.diagnostics()));
            throw e;
        }
        try {
            return DriftRun.check(invocation, flags, driftFlags);
        } catch (InputException e) {
            delivery.deliver(Check.failed(delivery.name(), Ending.BAD_INPUT, started, e.diagnostics()))
                    .forEach(invocation::warn);
            throw e;
        } catch (RuntimeException | Error e) {
            // The fault's own message could quote a secret.
            Diagnostic fault = Diagnostic.of("internal error (" + e.getClass().getSimpleName() + ")")
                    .withRemedy("run drift by hand, with -vvv");
            delivery.deliver(Check.failed(delivery.name(), Ending.INTERNAL_ERROR, started, List.of(fault)))
                    .forEach(invocation::warn);
            throw e;
        }
    }
}
