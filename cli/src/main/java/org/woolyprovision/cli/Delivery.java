package org.woolyprovision.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.woolyprovision.cli.notify.Channel;
import org.woolyprovision.cli.notify.Notifier;
import org.woolyprovision.cli.report.ReportFile;
import org.woolyprovision.cli.report.ReportFolder;
import org.woolyprovision.cli.summary.Check;
import org.woolyprovision.cli.summary.Ending;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.Diagnostics;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.local.Reasons;

/** Where one drift check's result goes, besides standard output. */
record Delivery(String name, List<ReportFile> files, Optional<ReportFolder> folder, List<Channel> channels) {

    /** Refuses what would fail after the check, before any host is contacted. It leaves nothing behind. */
    void prepare() {
        List<Runnable> probes = new ArrayList<>();
        files.forEach(file -> probes.add(file::probe));
        folder.ifPresent(kept -> probes.add(kept::probe));
        folder.filter(kept -> !channels.isEmpty()).ifPresent(kept -> probes.add(() -> Notifier.probe(kept)));
        channels.forEach(channel -> probes.add(channel::probe));
        Diagnostics problems = new Diagnostics();
        probes.forEach(probe -> problems.attempt(() -> {
            probe.run();
            return true;
        }));
        problems.throwIfAny();
    }

    /** A check that cannot run says so in its reports, or the last good ones would go on saying that all is well. */
    <T> T reportingFaults(Consumer<String> warn, Supplier<T> check) {
        Instant started = Instant.now();
        try {
            prepare();
        } catch (InputException e) {
            // The error already names the destinations that will fail.
            deliver(Check.failed(name, Ending.BAD_INPUT, started, e.diagnostics()));
            throw e;
        }
        try {
            return check.get();
        } catch (InputException e) {
            deliver(Check.failed(name, Ending.BAD_INPUT, started, e.diagnostics()))
                    .forEach(warn);
            throw e;
        } catch (RuntimeException | Error e) {
            // The fault's own message could quote a secret.
            Diagnostic fault = Diagnostic.of("internal error (" + e.getClass().getSimpleName() + ")")
                    .withRemedy("run drift by hand, with -vvv");
            deliver(Check.failed(name, Ending.INTERNAL_ERROR, started, List.of(fault)))
                    .forEach(warn);
            throw e;
        }
    }

    /** Delivers the check, and returns how the command ends. */
    Ending conclude(Check check, Consumer<String> warn) {
        List<String> failures = deliver(check);
        failures.forEach(warn);
        // Exit 2 would pass for a working timer, when the news may have reached nobody.
        return failures.isEmpty() || check.ending() == Ending.BAD_INPUT ? check.ending() : Ending.FAILED;
    }

    /** Tries every destination, whatever became of the others, and returns what went wrong. */
    private List<String> deliver(Check check) {
        List<String> failures = new ArrayList<>();
        for (ReportFile file : files) {
            try {
                file.write(check);
            } catch (IOException e) {
                failures.add("the report " + file.path() + " could not be written: " + Reasons.of(e));
            }
        }
        folder.ifPresent(kept -> {
            Optional<Path> json = Optional.empty();
            try {
                json = Optional.of(kept.keep(check));
            } catch (IOException e) {
                failures.add("the reports in " + kept.path() + " could not be written: " + Reasons.of(e));
            }
            failures.addAll(Notifier.tell(channels, check, kept, json));
        });
        return failures;
    }
}
