package org.woolyprovision.core.command;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Fetching;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Change.Effect;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;

@Named("pause")
@Doc("Waits for a time on the control machine, once for all the hosts. It does not ask for input.")
public final class Pause implements Fetching<Pause.Args> {

    record Args(
            @Doc("How many seconds to wait.") Optional<Double> seconds,

            @Doc("How many minutes to wait, in place of `seconds`.")
            Optional<Double> minutes,

            @Doc("What to say.") Optional<String> prompt,

            @Doc("Has no effect, since nothing is typed.") @Default("true")
            boolean echo) {
        Args {
            if (seconds.isPresent() == minutes.isPresent()) {
                throw new IllegalArgumentException(
                        "give either \"seconds\" or \"minutes\"; waiting for input is not supported");
            }
        }
    }

    @Override
    public Function<HostView, Outcome> collect(Args args, HostView host, String forHost, Path playFolder) {
        // Ansible drops the fraction, and waits for one second at least.
        long seconds = Math.max(
                1,
                args.seconds()
                        .map(Double::longValue)
                        .orElseGet(() -> args.minutes().orElseThrow().longValue() * 60));
        String said =
                args.seconds().isPresent() ? seconds + ".0 seconds" : Math.round(seconds / 0.6) / 100.0 + " minutes";
        Command sleep = Command.of("sleep", String.valueOf(seconds))
                .within(Duration.ofSeconds(seconds).plusMinutes(1));
        return control -> Outcome.of(new Change.RunCommand("pause for " + said, sleep, Effect.NONE))
                .reporting(Result.OK
                        .saying(args.prompt().orElse(""))
                        .with("rc", 0L)
                        .with("stdout", "Paused for " + said)
                        .with("stderr", "")
                        .with("delta", seconds)
                        .with("echo", args.echo())
                        .with("user_input", ""));
    }
}
