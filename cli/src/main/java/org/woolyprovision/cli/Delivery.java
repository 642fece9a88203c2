package org.woolyprovision.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.woolyprovision.cli.files.Reasons;
import org.woolyprovision.cli.notify.Channel;
import org.woolyprovision.cli.notify.Notifier;
import org.woolyprovision.cli.report.ReportFile;
import org.woolyprovision.cli.report.ReportFolder;
import org.woolyprovision.cli.summary.Check;
import org.woolyprovision.engine.diagnostic.Diagnostics;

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

    /** Tries every destination, whatever became of the others, and returns what went wrong. */
    List<String> deliver(Check check) {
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
