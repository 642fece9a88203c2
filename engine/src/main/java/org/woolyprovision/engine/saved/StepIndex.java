package org.woolyprovision.engine.saved;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.expression.Template;
import org.woolyprovision.engine.playbook.Block;
import org.woolyprovision.engine.playbook.Handler;
import org.woolyprovision.engine.playbook.Include;
import org.woolyprovision.engine.playbook.Play;
import org.woolyprovision.engine.playbook.Playbook;
import org.woolyprovision.engine.playbook.Step;
import org.woolyprovision.engine.playbook.Task;

/**
 * Numbers a playbook's tasks by where they are written, which unlike their place in a report is the same in every run.
 * A task that is imported twice is one step.
 */
public final class StepIndex {
    private final Map<String, Integer> numbers = new HashMap<>();
    private final List<Task> tasks = new ArrayList<>();
    private final List<Use> uses = new ArrayList<>();

    /** A task in a play. {@code rescues} are the steps whose failure leads to it. */
    record Use(int step, Task task, Play play, boolean handler, List<Integer> rescues) {

        boolean isBeside(Use other) {
            return play.source().equals(other.play.source());
        }
    }

    public StepIndex(Playbook playbook) {
        for (Play play : playbook.plays()) {
            play.sections().forEach(section -> add(section, play, List.of()));
            play.handlers().forEach(handler -> add(handler.task(), play, true, List.of()));
        }
    }

    /** Empty for what is no task, such as an include. */
    Optional<Integer> number(SourceRange source) {
        return Optional.ofNullable(numbers.get(source.toString()));
    }

    /** In the order in which they are written, a play's handlers last. */
    List<Use> uses() {
        return uses;
    }

    Task task(int step) {
        return tasks.get(step);
    }

    /** As it is written, since a template in it may stand for a secret. */
    String name(int step) {
        Task task = task(step);
        return task.keywords().role().map(role -> role.name() + " : ").orElse("")
                + (task.name() instanceof Template template ? template.source() : task.name());
    }

    /** The tasks after {@code step} in the first play that also has {@code other}, less handlers and rescues. */
    List<Use> following(int step, int other) {
        for (int i = 0; i < uses.size(); i++) {
            Use start = uses.get(i);
            if (start.step() == step && uses.stream().anyMatch(use -> use.step() == other && use.isBeside(start))) {
                return uses.subList(i + 1, uses.size()).stream()
                        .filter(use -> use.isBeside(start)
                                && !use.handler()
                                && use.rescues().isEmpty())
                        .toList();
            }
        }
        return List.of();
    }

    /** The handlers that a step may notify. */
    Stream<Integer> notifiedBy(int step) {
        return uses.stream()
                .filter(use -> use.step() == step)
                .flatMap(use -> use.play().handlers().stream()
                        .filter(handler -> use.task().notifies().stream().anyMatch(name -> reaches(name, handler))))
                .flatMap(handler -> number(handler.task().source()).stream());
    }

    private static boolean reaches(Object notification, Handler handler) {
        return !(notification instanceof String name)
                || handler.isCalled(name)
                || handler.listen().contains(name);
    }

    private void add(List<Step> steps, Play play, List<Integer> rescues) {
        for (Step step : steps) {
            if (step instanceof Task task) {
                add(task, play, false, rescues);
            } else if (step instanceof Include include) {
                add(include.steps(), play, rescues);
            } else if (step instanceof Block block) {
                int start = uses.size();
                add(block.steps(), play, rescues);
                add(
                        block.rescue(),
                        play,
                        uses.subList(start, uses.size()).stream().map(Use::step).toList());
                add(block.always(), play, rescues);
            }
        }
    }

    private void add(Task task, Play play, boolean handler, List<Integer> rescues) {
        int step = numbers.computeIfAbsent(task.source().toString(), place -> {
            tasks.add(task);
            return tasks.size() - 1;
        });
        uses.add(new Use(step, task, play, handler, rescues));
    }
}
