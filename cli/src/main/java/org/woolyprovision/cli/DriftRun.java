package org.woolyprovision.cli;

import java.time.LocalDate;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.cli.json.RunDocument;
import org.woolyprovision.cli.summary.Ending;
import org.woolyprovision.cli.summary.Mode;
import org.woolyprovision.cli.text.DriftText;
import org.woolyprovision.engine.drift.DriftCheck;
import org.woolyprovision.engine.drift.DriftReport;
import org.woolyprovision.engine.drift.Severity;
import org.woolyprovision.engine.drift.Silence;
import org.woolyprovision.engine.report.RunReport;
import org.woolyprovision.engine.run.RunOptions;

/** A drift check that has been made, and not yet shown: {@link #check}, use the {@link #report}, {@link #finish}. */
record DriftRun(Invocation invocation, RunReport run, DriftReport report, Ending ending) {

    /** Shows only live progress. Bad input that is found before any host is contacted is thrown. */
    static DriftRun check(Invocation invocation, RunFlags flags, DriftFlags driftFlags) {
        Optional<Severity> threshold = driftFlags.threshold();
        Site site = forDrift(Site.load(flags, true, invocation));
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

    /** Prints the findings and ends the command. {@code more} goes into the JSON document, beside the run. */
    int finish(Map<String, ?> more) {
        show();
        return invocation.end(ending, fields(more));
    }

    /** The first half of {@link #finish}, for a caller that ends the command itself. */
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

    private static Site forDrift(Site site) {
        RunOptions options = site.options();
        Map<String, @Nullable Object> variables = new LinkedHashMap<>(options.extraVariables());
        variables.put(DriftCheck.VARIABLE, true);
        return new Site(
                site.playbook(),
                site.inventory(),
                site.hasInventory(),
                new RunOptions(
                        true,
                        options.limit(),
                        options.tags(),
                        options.skipTags(),
                        variables,
                        options.flagVariables(),
                        options.forks()));
    }
}
