package org.woolyprovision.wooly.sanity;

import java.time.Duration;
import java.util.Optional;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.Rereading;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.text.Resource;

/** It needs neither a pool in Slurm nor a place in the queue, so it can judge a server before any job may reach it. */
@Named("wooly_trial")
@Doc(
        "Runs the sanity job's sums through the server on this node, without Slurm. Does nothing while the server or the client is absent.")
public final class WoolyTrial implements Rereading<WoolyTrial.Args> {
    private static final String ABSENT = "absent";

    public record Args(
            @Doc("The name of the server's unit.") String name,

            @Doc("The preload library, in the folder of the others.")
            HostPath preload,

            @Doc("The client's config.") HostPath config,
            @Doc("What each device's name must end in.") String suffix,
            @Doc("The Python to run.") String python,
            @Doc("MiB to reserve.") long vramMib,

            @Doc("Who runs it; by default the login user. `nobody` stands in for root, or for a user who is not there.")
            Optional<String> user,

            @Doc("Minutes that it may run.") @Default("5") int runMinutes) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        Command trial = Command.script(
                        WoolyTrial.class,
                        "trial.sh",
                        args.name(),
                        args.user().orElse(""),
                        args.preload().text(),
                        args.config().text(),
                        Long.toString(args.vramMib()),
                        args.python(),
                        args.suffix())
                .withInput(Content.of(program()))
                .within(Duration.ofMinutes(args.runMinutes()));
        return Outcome.of(new Change.RunCommand("try the server with a sum on each GPU", trial, Change.Effect.NONE))
                .then(results -> judge(results.get(0)));
    }

    // The bundled one, since a rollback repeats this with no playbook to find a site's own by.
    private static String program() {
        return Resource.text(WoolyTrial.class, "sanity-sums.py");
    }

    static Result judge(CommandResult result) {
        String output = result.stdout().strip();
        if (result.succeeded()
                && (output.equals(ABSENT) || output.lines().anyMatch(line -> line.startsWith(JobOutput.PASSED)))) {
            return Result.OK;
        }
        return Result.OK.failing(
                "the server does not pass its trial" + (result.timedOut() ? " in time" : "") + ":\n" + output.indent(2)
                        + "Mend that, and apply again. \"wooly_trial: false\" leaves the judgement to the sanity job.");
    }
}
