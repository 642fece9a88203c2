package org.woolyprovision.engine.run;

import java.time.Duration;
import java.util.List;
import org.woolyprovision.engine.host.shell.CommandCall;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Outcome;

/** A task's {@code timeout}, which holds for each of its commands. Zero or less leaves them their own. */
record TimeLimit(int seconds) {
    /** Ends a task, whatever its {@code failed_when} and {@code until} say. */
    static final class Exceeded extends RuntimeException {
        final long seconds;

        Exceeded(long seconds) {
            super(
                    "stopped after its timeout of " + seconds + " s; raise \"timeout\" if the task needs longer",
                    null,
                    false,
                    false);
            this.seconds = seconds;
        }
    }

    Outcome on(Outcome outcome) {
        Duration limit = Duration.ofSeconds(seconds);
        return seconds <= 0
                ? outcome
                : outcome.withCommands(command ->
                        command.timeout().isZero() || command.timeout().compareTo(limit) > 0
                                ? command.within(limit)
                                : command);
    }

    /** Throws if this limit, and not a module's own shorter one, has ended the last of the commands that ran. */
    void check(Outcome outcome, List<CommandResult> results) {
        int last = results.size() - 1;
        if (last < 0 || !results.get(last).timedOut()) {
            return;
        }
        Command command = outcome.commands().get(last).command();
        if (command.timeout().isZero() || command.timeout().equals(Duration.ofSeconds(seconds))) {
            throw new Exceeded(CommandCall.deadlineOf(command).toSeconds());
        }
    }
}
