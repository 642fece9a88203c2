package org.woolyprovision.engine.plan;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * A module's answer: the changes that would bring the host to the wanted state, and what to report.
 *
 * <p>Changes are made in order, and stop at the first command that fails. Without a {@code conclusion} that fails the
 * task. With one, the conclusion decides: it gets the results of the commands that ran, and its result replaces {@code
 * known}. A dry run has only {@code known}, and takes any other value as decided at apply.
 */
public record Outcome(List<Change> changes, Result known, Optional<Function<List<CommandResult>, Result>> conclusion) {

    public Outcome {
        changes = List.copyOf(changes);
    }

    public static Outcome of(List<? extends Change> changes) {
        return new Outcome(List.copyOf(changes), Result.OK, Optional.empty());
    }

    public static Outcome of(Change... changes) {
        return of(List.of(changes));
    }

    /** Nothing to change. */
    public static Outcome of(Result result) {
        return new Outcome(List.of(), result, Optional.empty());
    }

    public Outcome reporting(Result result) {
        return new Outcome(changes, result, conclusion);
    }

    public Outcome then(Function<List<CommandResult>, Result> conclude) {
        return new Outcome(changes, known, Optional.of(conclude));
    }
}
