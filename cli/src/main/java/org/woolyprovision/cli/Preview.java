package org.woolyprovision.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.woolyprovision.cli.summary.Ending;
import org.woolyprovision.cli.summary.Mode;
import org.woolyprovision.cli.text.PlanText;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.input.InputLog;
import org.woolyprovision.engine.report.RunReport;
import org.woolyprovision.engine.saved.Difference;
import org.woolyprovision.engine.saved.Findings;
import org.woolyprovision.engine.saved.Gate;
import org.woolyprovision.engine.saved.Inputs;
import org.woolyprovision.engine.saved.Listing;
import org.woolyprovision.engine.saved.PlanRecorder;
import org.woolyprovision.engine.saved.SavedPlan;
import org.woolyprovision.engine.saved.Staleness;
import org.woolyprovision.engine.saved.StepIndex;

/**
 * A plan, with the latest dry run that agrees with it.
 *
 * @param latest what that dry run found, which may be less than the plan holds
 */
record Preview(SavedPlan plan, RunFlags flags, Site site, StepIndex steps, RunReport report, Findings latest) {
    /** Makes a new plan, and prints none of it. */
    static Preview fresh(Invocation invocation, RunFlags flags) {
        return fresh(invocation, flags, quiet(invocation));
    }

    static Preview fresh(Invocation invocation, RunFlags flags, Execution execution) {
        Path folder = invocation.folder().toAbsolutePath();
        InputLog log = new InputLog();
        return log.during(() -> {
            Site site = execution.unlock(Site.loadIn(folder, flags, true, invocation), flags);
            StepIndex steps = new StepIndex(site.playbook());
            PlanRecorder survey = new PlanRecorder(steps, Map.of());
            RunReport report = execution.run(site, survey);
            Findings findings = survey.findings(report);
            Inputs inputs = Inputs.of(log, Bundled.root());
            SavedPlan plan = new SavedPlan(
                    Build.current().version(),
                    folder,
                    flags.remembered(folder),
                    flags.hosts().extraVariables(folder),
                    inputs,
                    findings);
            return new Preview(plan, flags, site, steps, report, findings);
        });
    }

    /** Repeats a saved plan's dry run. A stale plan is an {@link InputException}. */
    static Preview of(Invocation invocation, SavedPlan plan, RunFlags flags) {
        return checkHosts(invocation, plan, flags, quiet(invocation).unlock(reload(invocation, plan, flags), flags));
    }

    /** The same check once more, without asking for the password again. */
    Preview again(Invocation invocation) {
        reload(invocation, plan, flags);
        return checkHosts(invocation, plan, flags, site);
    }

    private static Site reload(Invocation invocation, SavedPlan plan, RunFlags flags) {
        List<Difference> differences = new ArrayList<>(plan.inputs().changed(Bundled.root()));
        InputLog log = new InputLog();
        try {
            Site site = log.during(() -> Site.loadIn(plan.folder(), flags, true, invocation));
            differences.addAll(plan.inputs().addedIn(Inputs.of(log, Bundled.root())));
            if (differences.isEmpty()) {
                return site;
            }
        } catch (InputException e) {
            // What has changed says more than the error that follows from it.
            if (differences.isEmpty()) {
                throw e;
            }
        }
        throw PlanText.stale(differences, false);
    }

    private static Preview checkHosts(Invocation invocation, SavedPlan plan, RunFlags flags, Site site) {
        StepIndex steps = new StepIndex(site.playbook());
        PlanRecorder survey = new PlanRecorder(steps, plan.findings().unreachable());
        RunReport report = quiet(invocation).run(site, survey);
        Findings now = survey.findings(report);
        List<Difference> differences = Staleness.of(steps, plan.findings(), now, report);
        if (!differences.isEmpty()) {
            throw PlanText.stale(differences, isSound(report) && Staleness.looksApplied(plan.findings(), now));
        }
        return new Preview(plan, flags, site, steps, report, now);
    }

    private static Execution quiet(Invocation invocation) {
        return new Execution(invocation, Mode.PLAN, true, false);
    }

    /** Whether the dry run came to its end with no failure. */
    boolean isSound() {
        return isSound(report);
    }

    private static boolean isSound(RunReport report) {
        return report.stopped().isEmpty()
                && Set.of(Ending.OK, Ending.INCOMPLETE).contains(Ending.of(report));
    }

    boolean hasWork() {
        return !plan.findings().open().isEmpty()
                || report.results().anyMatch(result -> !result.changes().isEmpty());
    }

    List<Listing> listing() {
        return Listing.of(steps, plan.findings());
    }

    Gate gate() {
        return new Gate(steps, plan.findings(), latest);
    }
}
