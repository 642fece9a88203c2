package org.woolyprovision.engine.plan;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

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

    /** The task's result, given those of the commands that ran. */
    public Result conclude(List<CommandResult> results) {
        if (conclusion.isPresent()) {
            return conclusion.get().apply(results);
        }
        int last = results.size() - 1;
        if (last < 0 || results.get(last).succeeded()) {
            return known;
        }
        return known.failing("could not " + commands().get(last).description() + ": "
                + results.get(last).explanation());
    }

    public List<Change.RunCommand> commands() {
        return changes.stream()
                .filter(Change.RunCommand.class::isInstance)
                .map(Change.RunCommand.class::cast)
                .toList();
    }

    /** Gives a task's {@code environment} to every command; what the module set itself stays. */
    public Outcome withEnvironment(Map<String, String> environment) {
        return withCommands(command -> command.withEnvironment(environment).withEnvironment(command.environment()));
    }

    /** Replaces each command and validator, but no undo. */
    public Outcome withCommands(UnaryOperator<Command> give) {
        return new Outcome(
                changes.stream().map(change -> replaceCommands(change, give)).toList(), known, conclusion);
    }

    private static Change replaceCommands(Change change, UnaryOperator<Command> replace) {
        if (change instanceof Change.RunCommand run) {
            return new Change.RunCommand(
                    run.description(),
                    replace.apply(run.command()),
                    run.effect(),
                    run.undo(),
                    run.sets(),
                    run.touches());
        }
        if (change instanceof Change.WriteFile write) {
            return new Change.WriteFile(
                    write.path(),
                    write.content(),
                    write.attributes(),
                    write.validator().map(replace),
                    write.liberties());
        }
        if (change instanceof Change.CopyFile copy) {
            return new Change.CopyFile(
                    copy.path(),
                    copy.source(),
                    copy.attributes(),
                    copy.validator().map(replace),
                    copy.liberties());
        }
        return change;
    }

    public Outcome reporting(Result result) {
        return new Outcome(changes, result, conclusion);
    }

    public Outcome then(Function<List<CommandResult>, Result> conclude) {
        return new Outcome(changes, known, Optional.of(conclude));
    }
}
