package org.woolyprovision.wooly.prolog;

import java.util.List;
import java.util.Optional;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;

@Named("wooly_prolog_settings")
@Doc("Checks the bundled playbook's variables for the task prolog. It contacts nothing.")
public final class WoolyPrologSettings implements TaskModule<WoolyPrologSettings.Args> {
    public record Args(
            @Doc("How jobs get their variables.") Injection injection,
            @Doc("Whether all nodes see one file.") boolean shared,
            @Doc("The host that writes that file.") Optional<String> writer,
            @Doc("Seconds that a node may take to see it.") int sharedWait,

            @Doc("Whether the admin vouches for other nodes.")
            boolean allowGaps,

            @Doc("The share of working nodes that may be held.")
            int maxHeldPercent,

            @Doc("The inventory's hosts.") List<String> hosts) {

        public Args {
            if (maxHeldPercent < 0 || maxHeldPercent > 100) {
                throw new IllegalArgumentException("wooly_prolog_max_held_percent goes from 0 to 100");
            }
            if (sharedWait < 1) {
                throw new IllegalArgumentException("wooly_prolog_shared_wait is a number of seconds, from 1");
            }
            if (writer.isPresent() && !hosts.contains(writer.get())) {
                throw new IllegalArgumentException(
                        "wooly_prolog_writer is \"" + writer.get() + "\", and must be a host of the inventory");
            }
        }
    }

    @Override
    public Outcome plan(Args args, HostView host) {
        return Outcome.of(Result.OK);
    }
}
