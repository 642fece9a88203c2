package org.woolyprovision.engine.run;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.expression.UnknownValueException;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.playbook.Play;
import org.woolyprovision.engine.playbook.Task;
import org.woolyprovision.engine.variables.Position;
import org.woolyprovision.engine.variables.Variables;

/** Names the paths that the next tasks will look at, so that one round trip can fetch them all. Runs no module. */
final class ReadAhead {
    private static final int MOST_TASKS = 200;
    // A command drops whatever was read before it; one with `creates` most likely does not run.
    private static final Set<String> COMMANDS = Set.of("command", "shell");

    private final Variables variables;
    private final List<Task> tasks;

    ReadAhead(RunState run, Play play) {
        this.variables = run.variables;
        this.tasks = Steps.of(play)
                .filter(Task.class::isInstance)
                .map(Task.class::cast)
                .filter(task -> run.tags.selects(task.keywords()))
                .toList();
    }

    Collection<HostPath> paths(Task current, String host, Position position) {
        Set<HostPath> paths = new LinkedHashSet<>();
        List<Task> next = tasks.stream()
                .dropWhile(task -> !task.source().equals(current.source()))
                .limit(MOST_TASKS)
                .toList();
        for (Task task : next) {
            if (task.keywords().settings().equals(current.keywords().settings())) {
                paths.addAll(pathsOf(task, host, position.at(task.keywords())));
            }
            if (COMMANDS.contains(task.call().module())
                    && task.call()
                            .knownPaths(variables.scope(host, position.at(task.keywords())))
                            .isEmpty()) {
                break;
            }
        }
        return paths;
    }

    // A task that will be skipped may name a path that must not be touched, such as one on a hung mount.
    private List<HostPath> pathsOf(Task task, String host, Position position) {
        List<HostPath> paths = new ArrayList<>();
        try {
            List<Item> items = task.loop().isPresent()
                    ? Item.of(task.loop().get(), new Settings(task.keywords(), variables.scope(host, position)))
                    : List.of(new Item(Map.of()));
            for (Item item : items) {
                Scope scope = variables.scope(host, position.withLoopVariables(item.variables()));
                if (new Settings(task.keywords(), scope).conditionsHold()) {
                    paths.addAll(task.call().knownPaths(scope));
                }
            }
            return paths;
        } catch (InputException | UnknownValueException e) {
            return paths;
        }
    }
}
