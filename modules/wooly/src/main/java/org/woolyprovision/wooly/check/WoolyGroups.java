package org.woolyprovision.wooly.check;

import java.util.List;
import java.util.Map;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.Diagnostics;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;

@Named("wooly_groups")
@Doc(
        "Checks that the inventory has the groups that the bundled playbook needs, and that its hosts agree. It contacts nothing.")
public final class WoolyGroups implements TaskModule<WoolyGroups.Args> {

    public record Args(
            @Doc("The hosts of `slurm_controller`.") List<String> controllers,
            @Doc("The groups that the playbook sets up.") List<String> groups,
            @Doc("Their hosts.") List<String> nodes,

            @Doc("For each host, its values of the variables that count for the whole cluster.")
            List<Map<String, Object>> clusterWide) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        Diagnostics faults = new Diagnostics();
        if (args.controllers().isEmpty()) {
            faults.add(Diagnostic.of("the inventory has no host in the group slurm_controller")
                    .withRemedy("add the group, with the host that runs slurmctld"));
        }
        if (args.nodes().isEmpty()) {
            faults.add(Diagnostic.of("the inventory has no host in the group " + String.join(" or ", args.groups()))
                    .withRemedy("add the group, with the nodes whose GPUs are to be set up"));
        }
        for (Map<String, Object> values : args.clusterWide()) {
            values.forEach((variable, value) -> {
                if (!String.valueOf(value)
                        .equals(String.valueOf(args.clusterWide().get(0).get(variable)))) {
                    faults.add(Diagnostic.of(variable + " differs between hosts, and counts for the whole cluster")
                            .withRemedy("set it once, in group_vars/all.yml"));
                }
            });
        }
        faults.throwIfAny();
        return Outcome.of(Result.OK);
    }
}
