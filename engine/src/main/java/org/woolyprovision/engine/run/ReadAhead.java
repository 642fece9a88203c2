package org.woolyprovision.engine.run;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.expression.UnknownValueException;
import org.woolyprovision.engine.lookup.Foresight;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.Lookahead;
import org.woolyprovision.engine.playbook.Include;
import org.woolyprovision.engine.playbook.Play;
import org.woolyprovision.engine.playbook.Step;
import org.woolyprovision.engine.playbook.Task;
import org.woolyprovision.engine.variables.Position;
import org.woolyprovision.engine.variables.Variables;

/** Names the paths that the next tasks will look at, so that one round trip can fetch them all. Runs no module. */
final class ReadAhead {
    private static final int MOST_TASKS = 200;

    private final Variables variables;
    private final List<Step> steps;
    private final IdentityHashMap<Step, Integer> places = new IdentityHashMap<>();

    ReadAhead(RunState run, Play play) {
        this.variables = run.variables;
        this.steps = Steps.of(play)
                .filter(step -> step instanceof Include || run.tags.selects(Steps.keywords(step)))
                .toList();
        for (int i = 0; i < steps.size(); i++) {
            places.put(steps.get(i), i);
        }
    }

    Lookahead from(Task current, String host, Position position) {
        List<HostPath> paths = new ArrayList<>();
        List<HostPath> files = new ArrayList<>();
        int first = places.getOrDefault(current, steps.size());
        for (Step step : steps.subList(first, Math.min(steps.size(), first + MOST_TASKS))) {
            // Whether the host gets past an include's condition or an end_host is not known yet.
            if (!(step instanceof Task task)) {
                break;
            }
            Position at = position.at(task.keywords());
            if (task.keywords().settings().equals(current.keywords().settings())) {
                (ModuleTraits.readsItsFiles(task) ? files : paths)
                        .addAll(Foresight.during(() -> pathsOf(task, host, at)));
            }
            // A command drops whatever was read before it; one with `creates` most likely does not run.
            if (ModuleTraits.runsACommand(task)
                    && task.call().knownPaths(variables.scope(host, at)).isEmpty()) {
                break;
            }
        }
        return new Lookahead(paths, files, List.of(), List.of());
    }

    // A task that will be skipped may name a path that must not be touched, such as one on a hung mount.
    private List<HostPath> pathsOf(Task task, String host, Position position) {
        List<HostPath> paths = new ArrayList<>();
        try {
            List<Item> items = task.loop().isPresent()
                    ? Item.of(task.loop().get(), new StepSettings(task.keywords(), variables.scope(host, position)))
                    : List.of(new Item(null, Map.of()));
            for (Item item : items) {
                Scope scope = variables.scope(host, position.withLoopVariables(item.variables()));
                if (new StepSettings(task.keywords(), scope).conditionsHold()) {
                    paths.addAll(task.call().knownPaths(scope));
                }
            }
            return paths;
        } catch (InputException | UnknownValueException e) {
            return paths;
        }
    }
}
