package org.woolyprovision.core.accounts;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.woolyprovision.engine.plan.Change.RunCommand;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;

/** Ends an account's task: the ids that the host chooses are known only once its commands have run. */
final class Conclusions {
    private Conclusions() {}

    /** {@code values} gets all that the commands printed. */
    static Outcome of(List<RunCommand> commands, Result known, Function<String, Result> values) {
        Outcome plain = Outcome.of(commands).reporting(known);
        if (commands.isEmpty()) {
            return plain;
        }
        return plain.then(results -> {
            CommandResult last = results.get(results.size() - 1);
            if (!last.succeeded()) {
                String what = commands.get(results.size() - 1).description();
                return known.failing("could not " + what + ": " + last.explanation())
                        .with("rc", (long) last.exitCode())
                        .with("changed", results.size() > 1);
            }
            Result result =
                    values.apply(results.stream().map(CommandResult::stdout).collect(Collectors.joining()));
            String said = results.stream().map(CommandResult::stderr).collect(Collectors.joining());
            return said.isEmpty()
                    ? result
                    : result.with("stderr", said)
                            .with("stderr_lines", said.lines().toList());
        });
    }

    /** The text after each {@code key=} that starts a line. */
    static List<String> all(String output, String key) {
        return output.lines()
                .filter(line -> line.startsWith(key + "="))
                .map(line -> line.substring(key.length() + 1))
                .toList();
    }

    /** The last of {@link #all}. */
    static Optional<String> last(String output, String key) {
        return all(output, key).stream().reduce((earlier, later) -> later);
    }
}
