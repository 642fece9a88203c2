package org.woolyprovision.engine.saved;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.UnknownValueException;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.engine.playbook.Include;
import org.woolyprovision.engine.playbook.Included;
import org.woolyprovision.engine.playbook.Play;
import org.woolyprovision.engine.playbook.Task;
import org.woolyprovision.engine.report.RunReport;
import org.woolyprovision.engine.report.Status;
import org.woolyprovision.engine.run.Inspector;
import org.woolyprovision.engine.run.ModuleTraits;
import org.woolyprovision.engine.run.Proposal;
import org.woolyprovision.engine.saved.Findings.Place;
import org.woolyprovision.engine.saved.Findings.Planned;

/** Watches a dry run, and gives its {@link Findings}. */
public final class PlanRecorder implements Inspector {
    private final StepIndex steps;
    private final Absentees absentees;
    private final OpenSteps open;
    private final Queue<Planned> changes = new ConcurrentLinkedQueue<>();
    private final Map<Place, String> state = new ConcurrentHashMap<>();
    private final Map<String, Set<Integer>> passed = new ConcurrentHashMap<>();

    /** {@code unreachable} is an earlier dry run's, whose lost hosts this one loses at the same step. */
    public PlanRecorder(StepIndex steps, Map<String, Set<Integer>> unreachable) {
        this.steps = steps;
        this.absentees = new Absentees(unreachable);
        this.open = new OpenSteps(steps);
    }

    @Override
    public void included(Include include, Included included, Play play) {
        steps.learn(include, included, play);
    }

    @Override
    public void inspect(Proposal proposal) {
        int step = steps.number(proposal.task().source()).orElseThrow();
        absentees.check(step, proposal.target());
        passed.computeIfAbsent(proposal.target(), host -> ConcurrentHashMap.newKeySet())
                .add(step);
        if (ModuleTraits.runsInADryRun(proposal.task())) {
            return;
        }
        List<Planned> planned = Digests.of(step, proposal);
        changes.addAll(planned);
        open.see(step, proposal, planned);
        if (!ModuleTraits.onlyReads(proposal.task())) {
            noteState(proposal);
        }
    }

    @Override
    public boolean binds() {
        return true;
    }

    /** The module is asked again, from what the engine has cached, to learn which paths its answer rests on. */
    private void noteState(Proposal proposal) {
        HostView view = new NotingView(proposal.view(), (path, aspect, value) -> {
            if (!path.text().startsWith("/proc/") && !path.text().startsWith("/sys/")) {
                state.putIfAbsent(
                        new Place(proposal.target(), Digests.name(path, proposal.visibility()), aspect), value);
            }
        });
        Task task = proposal.task();
        try {
            if (!task.call().knownPaths(proposal.variables()).isEmpty() || ModuleTraits.writesItsPaths(task)) {
                task.call().bind(proposal.variables(), task.searchPath()).plan(view);
            }
            for (Change change : proposal.outcome().changes()) {
                if (change instanceof Change.OfPath onPath
                        && view.stat(onPath.path()).kind() == FileState.Kind.FILE
                        && !onPath.onlyAmends()) {
                    view.checksum(onPath.path());
                }
            }
        } catch (TaskFailure | InputException | UnknownValueException e) {
            // The run itself reports what stops the module.
        }
    }

    public Findings findings(RunReport report) {
        Map<String, Set<Integer>> unreachable = new HashMap<>();
        Set<String> deferred = new HashSet<>();
        report.tasks()
                .forEach(task -> task.results().forEach(result -> {
                    if (result.status() == Status.UNREACHABLE) {
                        Set<Integer> through = unreachable.computeIfAbsent(
                                result.target(), host -> new HashSet<>(passed.getOrDefault(host, Set.of())));
                        steps.number(task.source()).ifPresent(through::remove);
                    } else if (OpenSteps.isDeferredByItsModule(result)) {
                        deferred.add(result.host());
                    }
                }));
        return new Findings(
                changes.stream().sorted(Comparator.comparing(Planned::step)).toList(),
                open.in(report),
                Map.copyOf(state),
                unreachable,
                deferred);
    }
}
