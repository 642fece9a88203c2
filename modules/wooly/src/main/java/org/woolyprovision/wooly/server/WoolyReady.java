package org.woolyprovision.wooly.server;

import java.time.Duration;
import java.util.Optional;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.Rereading;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;

@Named("wooly_ready")
@Doc("Waits until the server has logged its ready line and its port is open. Fails at once if the server ends.")
public final class WoolyReady implements Rereading<WoolyReady.Args> {

    public record Args(
            @Doc("The name of the container and of its unit.")
            String name,

            @Doc("The server's port.") Port port,
            @Doc("What the server logs when it is ready.") String line,

            @Doc("The script that drains the node while the server is down, if it may have one.")
            Optional<HostPath> watch,

            @Doc("Seconds to wait.") @Default("300") int timeout) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        return await(args, args.port().toString(), "wait until the server is ready");
    }

    // The old config may name another port.
    @Override
    public Outcome afterRollback(Args args, HostView host) {
        return await(args, "", "wait until the server is ready, unless it is stopped or gone");
    }

    private static Outcome await(Args args, String port, String description) {
        Command wait = Command.script(
                        WoolyReady.class,
                        "ready.sh",
                        args.name(),
                        args.line(),
                        port,
                        Integer.toString(args.timeout()),
                        args.watch().map(HostPath::text).orElse(""))
                .withPrelude(WoolyReady.class, "unit-runtime.sh")
                .within(Duration.ofSeconds(args.timeout()).plusMinutes(1));
        return Outcome.of(new Change.RunCommand(description, wait, Change.Effect.NONE))
                .then(results -> results.get(0).succeeded()
                        ? Result.OK
                        : Result.OK.failing((results.get(0).timedOut()
                                        ? "Docker did not answer."
                                        : results.get(0).stdout().strip())
                                + "\nMend what the server names; most often that is the licence. \"journalctl -u "
                                + args.name() + "\" has its whole log."));
    }
}
