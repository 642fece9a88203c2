package org.woolyprovision.wooly.server;

import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;

@Named("wooly_adopt")
@Doc(
        "Stops a server that was started by hand, and the units that start it. Its container is kept as `NAME-by-hand`, for a rollback.")
public final class WoolyAdopt implements TaskModule<WoolyAdopt.Args> {

    public record Args(
            @Doc("The container's name.") String name,
            @Doc("`docker` or `podman`.") @Default("docker") String runtime) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        ScriptFields found = host.read(new ByHand(args));
        if (found.get("policy").isEmpty()) {
            return Outcome.of(Result.OK);
        }
        String units = found.get("units").orElse("");
        return Outcome.of(new Change.RunCommand(
                        "stop the container " + args.name() + " that was started by hand"
                                + (units.isEmpty() ? "" : ", and disable " + units),
                        script(args, "take").withEnvironment(found.values()),
                        Change.Effect.DECLARED)
                .undoneBy(script(args, "give").withEnvironment(found.values())));
    }

    private static Command script(Args args, String action) {
        return Command.script(WoolyAdopt.class, "adopt.sh", action, args.runtime(), args.name());
    }

    private record ByHand(Args args) implements Fact<ScriptFields> {

        @Override
        public Command command() {
            return script(args, "look");
        }

        @Override
        public ScriptFields parse(CommandResult result) {
            return ScriptFields.of(result, "the container " + args.name());
        }
    }
}
