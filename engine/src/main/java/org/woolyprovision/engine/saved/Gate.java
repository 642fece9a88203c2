package org.woolyprovision.engine.saved;

import java.util.Set;
import java.util.stream.Collectors;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.engine.playbook.Include;
import org.woolyprovision.engine.playbook.Included;
import org.woolyprovision.engine.playbook.Play;
import org.woolyprovision.engine.run.Inspector;
import org.woolyprovision.engine.run.Proposal;
import org.woolyprovision.engine.saved.Findings.Planned;
import org.woolyprovision.engine.saved.Findings.StepOn;

/** Holds a real run to a plan, whatever has happened on the hosts since that was last checked. */
public final class Gate implements Inspector {
    private final StepIndex steps;
    private final Findings plan;
    private final Set<Planned> held;
    private final Absentees absentees;

    /** {@code check} is the repeated dry run, which has seen nothing of the hosts that it lost. */
    public Gate(StepIndex steps, Findings plan, Findings check) {
        this.steps = steps;
        this.plan = plan;
        this.held = plan.changes().stream().map(Planned::byAnyHost).collect(Collectors.toSet());
        this.absentees = new Absentees(check.unreachable());
    }

    @Override
    public void included(Include include, Included included, Play play) {
        steps.learn(include, included, play);
    }

    @Override
    public void inspect(Proposal proposal) {
        int step = steps.number(proposal.task().source()).orElseThrow();
        absentees.check(step, proposal.target());
        if (steps.withIncluders(step).stream()
                .anyMatch(each -> plan.open().containsKey(new StepOn(each, proposal.host())))) {
            return;
        }
        for (Planned change : Digests.of(step, proposal)) {
            if (!held.contains(change.byAnyHost())) {
                throw new TaskFailure("did not " + Staleness.action(change)
                        + ": the plan does not hold that change. Either the host has changed since the plan was checked,"
                        + " and a new plan is needed, or the playbook acts otherwise in a dry run.");
            }
        }
    }
}
