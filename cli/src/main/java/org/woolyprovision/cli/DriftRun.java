package org.woolyprovision.cli;

import java.time.LocalDate;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.woolyprovision.cli.json.RunDocument;
import org.woolyprovision.cli.summary.Ending;
import org.woolyprovision.cli.summary.Mode;
import org.woolyprovision.cli.text.DriftText;
import org.woolyprovision.engine.drift.DriftCheck;
import org.woolyprovision.engine.drift.DriftReport;
import org.woolyprovision.engine.drift.Severity;
import org.woolyprovision.engine.drift.Silence;
import org.woolyprovision.engine.report.RunReport;

/** A drift check that has been made, and not yet shown. */
record DriftRun(Invocation invocation, RunReport run, DriftReport report, Ending ending) {

    /** Shows only live progress. Bad input that is found before any host is contacted is thrown. */
    static DriftRun check(Invocation invocation, RunFlags flags, DriftFlags driftFlags) {
        Optional<Severity> threshold = driftFlags.threshold();
        Site site = Site.load(flags, true, invocation).forDrift();
        List<Silence> silences = invocation
                .settings(invocation.folder(), flags.playbook(invocation.folder()))
                .driftSilences();
        Execution execution = new Execution(invocation, Mode.PLAN, true, false);
        DriftCheck check = new DriftCheck();
        RunReport run = execution.run(execution.unlock(site, flags), check.inspector());
        DriftReport report =
                check.conclude(run, site.playbook().file(), silences, LocalDate.now(ZoneId.systemDefault()));
        return new DriftRun(invocation, run, report, Ending.ofDrift(run, report, threshold));
    }

    /** Prints the findings; the caller ends the command. */
    void show() {
        invocation.show(DriftText.of(report, ending, ZoneId.systemDefault()));
    }

    Map<String, Object> fields(Map<String, ?> more) {
        Map<String, Object> fields = new LinkedHashMap<>();
        if (invocation.json()) {
            fields.put("run", RunDocument.of(run, true));
            fields.putAll(more);
        }
        return fields;
    }
}
