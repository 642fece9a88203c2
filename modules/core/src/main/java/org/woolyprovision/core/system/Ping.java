package org.woolyprovision.core.system;

import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.plan.TaskFailure;

@Named("ping")
@Doc("Checks that commands can be run on the host.")
public final class Ping implements TaskModule<Ping.Args> {

    record Args(
            @Doc("What to report as `ping`; `crash` fails the task.") @Default("pong")
            String data) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        CommandResult answer = host.read(new Answer());
        if (!answer.succeeded()) {
            throw new TaskFailure("the host cannot run \"true\": " + answer.explanation());
        }
        return Outcome.of(
                args.data().equals("crash") ? Result.OK.failing("boom") : Result.OK.with("ping", args.data()));
    }

    private record Answer() implements Fact<CommandResult> {
        @Override
        public Command command() {
            return Command.of("true");
        }

        @Override
        public CommandResult parse(CommandResult result) {
            return result;
        }

        @Override
        public boolean live() {
            return true;
        }
    }
}
