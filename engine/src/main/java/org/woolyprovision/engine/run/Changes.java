package org.woolyprovision.engine.run;

import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Change.Effect;
import org.woolyprovision.engine.plan.Change.RunCommand;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;

/** What the coordinator needs to know of a module's changes. */
final class Changes {
    private Changes() {}

    static boolean alters(Change change) {
        return !(change instanceof RunCommand run && run.effect() == Effect.NONE);
    }

    static boolean isUnchecked(Change change) {
        return change instanceof RunCommand run && run.effect() == Effect.UNCHECKED;
    }

    static List<RunCommand> commands(List<Change> changes) {
        return changes.stream()
                .filter(RunCommand.class::isInstance)
                .map(RunCommand.class::cast)
                .toList();
    }

    /** The task's result, given those of the commands that ran. */
    static Result conclude(Outcome outcome, List<CommandResult> results) {
        if (outcome.conclusion().isPresent()) {
            return outcome.conclusion().get().apply(results);
        }
        int last = results.size() - 1;
        if (last < 0 || results.get(last).succeeded()) {
            return outcome.known();
        }
        return outcome.known()
                .failing("could not " + commands(outcome.changes()).get(last).description() + ": "
                        + results.get(last).explanation());
    }

    /** Gives the task's {@code environment} to every command; what the module set itself stays. */
    static List<Change> withEnvironment(List<Change> changes, Map<String, String> environment) {
        UnaryOperator<Command> give =
                command -> command.withEnvironment(environment).withEnvironment(command.environment());
        return changes.stream().map(change -> replaceCommands(change, give)).toList();
    }

    private static Change replaceCommands(Change change, UnaryOperator<Command> replace) {
        if (change instanceof RunCommand run) {
            return new RunCommand(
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
                    write.validator().map(replace));
        }
        return change;
    }
}
