package org.woolyprovision.wooly.server;

import java.time.Duration;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;

@Named("wooly_ready")
@Doc("Waits until the server has logged its ready line and its port is open. Fails at once if the server ends.")
public final class WoolyReady implements TaskModule<WoolyReady.Args> {

    public record Args(
            @Doc("The name of the container and of its unit.")
            String name,

            @Doc("The server's port.") Port port,
            @Doc("What the server logs when it is ready.") String line,
            @Doc("Seconds to wait.") @Default("300") int timeout) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        Command wait = Command.script(
                        WoolyReady.class,
                        "ready.sh",
                        args.name(),
                        args.line(),
                        args.port().toString(),
                        Integer.toString(args.timeout()))
                .within(Duration.ofSeconds(args.timeout()).plusMinutes(1));
        return Outcome.of(new Change.RunCommand("wait until the server is ready", wait, Change.Effect.NONE))
                .then(results -> results.get(0).succeeded()
                        ? Result.OK
                        : Result.OK.failing((results.get(0).timedOut()
                                        ? "Docker did not answer."
                                        : results.get(0).stdout().strip())
                                + "\nMend what the server names; most often that is the licence. \"journalctl -u "
                                + args.name() + "\" has its whole log."));
    }
}
