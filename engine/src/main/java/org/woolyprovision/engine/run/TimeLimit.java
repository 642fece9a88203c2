package org.woolyprovision.engine.run;

import java.time.Duration;
import java.util.List;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Outcome;

/** A task's {@code timeout}, which holds for each of its commands. Zero or less is no limit. */
record TimeLimit(int seconds) {
    /** Ends a task, whatever its {@code failed_when} and {@code until} say. */
    static final class Exceeded extends RuntimeException {
        final long seconds;

        Exceeded(int seconds) {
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
        if (last >= 0
                && results.get(last).timedOut()
                && outcome.commands().get(last).command().timeout().equals(Duration.ofSeconds(seconds))) {
            throw new Exceeded(seconds);
        }
    }
}
