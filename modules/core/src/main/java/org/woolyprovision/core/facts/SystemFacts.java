package org.woolyprovision.core.facts;

import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.TaskFailure;

/** All that {@code setup} asks of a host, in one round trip. */
record SystemFacts(Set<Subset> subsets, int timeout, String factFolder, Map<String, String> environment)
        implements Fact<Answers> {
    private static final int USUAL_TIMEOUT = 10;

    @Override
    public Command command() {
        int seconds = timeout == 0 ? USUAL_TIMEOUT : timeout;
        String[] words = Stream.concat(
                        Stream.of(String.valueOf(seconds), factFolder),
                        subsets.stream().map(Subset::label))
                .toArray(String[]::new);
        return Command.script(SystemFacts.class, "system-facts.sh", words)
                .withEnvironment(environment)
                .within(Duration.ofMinutes(5).plusSeconds(2L * seconds));
    }

    /** The time, free memory and the environment differ from one call to the next. */
    @Override
    public boolean live() {
        return true;
    }

    @Override
    public Answers parse(CommandResult result) {
        if (!result.succeeded()) {
            // What it printed so far may hold secrets.
            throw new TaskFailure("cannot gather facts: "
                    + (result.timedOut()
                            ? "it ran out of time. Look for a program in " + factFolder + " that hangs."
                            : "exit code " + result.exitCode() + " "
                                    + result.stderr().strip()));
        }
        return Answers.parse(result.stdout());
    }
}
