package org.woolyprovision.engine.saved;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.report.ChangeReport;
import org.woolyprovision.engine.report.HostResult;
import org.woolyprovision.engine.report.RunReport;
import org.woolyprovision.engine.report.Status;
import org.woolyprovision.engine.report.TaskReport;
import org.woolyprovision.engine.run.ModuleTraits;
import org.woolyprovision.engine.run.Proposal;
import org.woolyprovision.engine.saved.Findings.Planned;
import org.woolyprovision.engine.saved.Findings.StepOn;
import org.woolyprovision.engine.saved.StepIndex.Use;

/** Works out which steps of a dry run may do something else at apply, and why. */
final class OpenSteps {
    private final StepIndex steps;
    private final Map<StepOn, Leeway> open = new HashMap<>();

    /** By target: steps that plan a command which may do anything. */
    private final Set<StepOn> unbounded = new HashSet<>();

    /** By host: steps that make or run something, and so are likely to be what a rescue is there for. */
    private final Set<StepOn> active = new HashSet<>();

    private final Map<File, StepOn> lastWriter = new HashMap<>();
    private final Set<File> contested = new HashSet<>();

    private record File(String host, String path) {}

    OpenSteps(StepIndex steps) {
        this.steps = steps;
    }

    /** As against a handler that is reported so because an earlier run left it owed. */
    static boolean isDeferredByItsModule(HostResult result) {
        return result.status() == Status.DEFERRED && result.changes().isEmpty();
    }

    synchronized void see(int step, Proposal proposal, List<Planned> planned) {
        StepOn here = new StepOn(step, proposal.host());
        for (Change change : proposal.outcome().changes()) {
            steps.withIncluders(step).forEach(each -> active.add(new StepOn(each, proposal.host())));
            if (change instanceof Change.RunCommand run
                    && (run.effect() == Change.Effect.UNDECLARED || run.effect() == Change.Effect.UNCHECKED)) {
                unbounded.add(new StepOn(step, proposal.target()));
            }
        }
        for (Planned change : planned) {
            File file = new File(change.target(), change.path());
            StepOn earlier = change.path().isEmpty() ? null : lastWriter.put(file, here);
            if (earlier != null && earlier.step() == step && !earlier.equals(here)) {
                contested.add(file);
                allow(earlier, Leeway.SHARED_FILE);
            }
            if (contested.contains(file)) {
                allow(here, Leeway.SHARED_FILE);
            }
        }
    }

    synchronized Map<StepOn, Leeway> in(RunReport report) {
        Set<String> uncertain = new HashSet<>();
        for (int index = 0; index < report.tasks().size(); index++) {
            TaskReport task = report.tasks().get(index);
            Optional<Integer> step = steps.number(task.source());
            if (step.isPresent()) {
                judge(step.get(), task, uncertain);
                for (HostResult result : task.results()) {
                    if (isDeferredByItsModule(result)) {
                        allowWhatWaits(step.get(), result.host(), report.tasks(), index);
                    }
                }
            }
        }
        for (Use use : steps.uses()) {
            for (String host : report.hosts()) {
                if (use.rescues().stream()
                        .map(guarded -> new StepOn(guarded, host))
                        .anyMatch(guarded -> active.contains(guarded) || open.containsKey(guarded))) {
                    allow(new StepOn(use.step(), host), Leeway.RESCUE);
                }
            }
        }
        return Map.copyOf(open);
    }

    /** {@code uncertain} are the hosts on which a command has been planned that may do anything. */
    private void judge(int step, TaskReport task, Set<String> uncertain) {
        for (HostResult result : task.results()) {
            StepOn here = new StepOn(step, result.host());
            if (result.status() == Status.NOT_CHECKED
                    || (steps.is(step, ModuleTraits::runsInADryRun) && result.status() != Status.UNREACHABLE)) {
                open.put(here, Leeway.NOT_CHECKED);
                allowHandlers(here, Leeway.UNKNOWN_VALUE);
            } else if (isUndecided(step, result)) {
                open.put(here, Leeway.UNKNOWN_VALUE);
                allowHandlers(here, Leeway.UNKNOWN_VALUE);
            } else if (uncertain.contains(result.target())
                    || result.changes().stream().anyMatch(ChangeReport::provisional)) {
                allow(here, Leeway.AFTER_COMMAND);
            }
        }
        for (HostResult result : task.results()) {
            // An undecided task may turn out to run any command, or to write a file that a later one manages.
            if (unbounded.contains(new StepOn(step, result.target()))
                    || (isUndecided(step, result)
                            && !steps.is(step, ModuleTraits::onlyReads)
                            && !steps.is(step, ModuleTraits::writesItsPaths))) {
                uncertain.add(result.target());
            }
        }
    }

    private boolean isUndecided(int step, HostResult result) {
        return result.status() == Status.DECIDED_AT_APPLY || steps.is(step, ModuleTraits::asksForCheckMode);
    }

    /** The deferred step, and the later ones of its play that the host skipped or never came to. */
    private void allowWhatWaits(int deferred, String host, List<TaskReport> tasks, int index) {
        allow(new StepOn(deferred, host), Leeway.AFTER_DEFERRAL);
        int last = -1;
        Set<Integer> planned = new HashSet<>();
        for (int i = 0; i < tasks.size(); i++) {
            TaskReport task = tasks.get(i);
            List<HostResult> own = task.results().stream()
                    .filter(result -> result.host().equals(host))
                    .toList();
            int step = steps.number(task.source()).orElse(-1);
            if (i <= index && !task.handler() && !own.isEmpty()) {
                last = step;
            } else if (i > index && own.stream().anyMatch(result -> result.status() != Status.SKIPPED)) {
                planned.add(step);
            }
        }
        for (Use use : steps.withIncluders(last).stream()
                .flatMap(from -> steps.following(from, deferred).stream())
                .toList()) {
            if (!planned.contains(use.step())) {
                allow(new StepOn(use.step(), host), Leeway.AFTER_DEFERRAL);
            }
        }
    }

    private void allow(StepOn step, Leeway why) {
        Leeway had = open.get(step);
        if (had != null && (why.repeats() || !had.repeats())) {
            return;
        }
        if (!steps.is(step.step(), ModuleTraits::onlyReads)) {
            open.put(step, why);
            allowHandlers(step, why);
        }
    }

    private void allowHandlers(StepOn step, Leeway why) {
        steps.notifiedBy(step.step()).forEach(handler -> allow(new StepOn(handler, step.host()), why));
    }
}
