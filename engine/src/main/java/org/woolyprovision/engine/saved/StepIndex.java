package org.woolyprovision.engine.saved;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.expression.Template;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.playbook.Block;
import org.woolyprovision.engine.playbook.Handler;
import org.woolyprovision.engine.playbook.Include;
import org.woolyprovision.engine.playbook.Included;
import org.woolyprovision.engine.playbook.Keywords;
import org.woolyprovision.engine.playbook.Play;
import org.woolyprovision.engine.playbook.Playbook;
import org.woolyprovision.engine.playbook.Step;
import org.woolyprovision.engine.playbook.Task;

/**
 * Numbers a playbook's tasks by where they are written, which unlike their place in a report is the same in every run.
 * A task that is imported twice is one step. So is an include that only the run can follow, whose tasks are added as it
 * meets them.
 */
public final class StepIndex {
    /** Runs may meet included tasks in any order, so their numbers come from a digest of their place, and lie above this. */
    private static final int FIRST_LATE = 1 << 30;

    private final Map<String, Integer> numbers = new HashMap<>();
    private final Map<Integer, Use> firstUses = new HashMap<>();
    private final Map<Integer, Integer> positions = new HashMap<>();
    private final Map<Integer, Set<Integer>> includers = new HashMap<>();
    private final Map<String, List<Handler>> handlersByPlay = new HashMap<>();
    private final Set<List<Object>> met = new HashSet<>();
    private final List<Use> uses = new ArrayList<>();

    /** A task or an include in a play. {@code rescues} are the steps whose failure leads to it. */
    record Use(
            int step, int rank, Step written, SourceRange source, Play play, boolean handler, List<Integer> rescues) {
        boolean isBeside(Use other) {
            return play.source().equals(other.play.source());
        }
    }

    /** Where steps are being added; {@code includer} is present for those that were not known at load. */
    private record Spot(Play play, boolean handler, List<Integer> rescues, Optional<Integer> includer) {}

    public StepIndex(Playbook playbook) {
        for (Play play : playbook.plays()) {
            play.sections().forEach(section -> add(section, new Spot(play, false, List.of(), Optional.empty())));
            addHandlers(play.handlers(), play, Optional.empty());
        }
    }

    void learn(Include include, Included included, Play play) {
        Optional<Integer> includer = number(include.source());
        if (met.add(List.of(play.source(), include.source(), System.identityHashCode(included), included.name()))) {
            add(included.steps(), new Spot(play, false, List.of(), includer));
            addHandlers(included.handlers(), play, includer);
        }
    }

    /** Empty for what is no step, such as {@code meta}. */
    Optional<Integer> number(SourceRange source) {
        return Optional.ofNullable(numbers.get(source.toString()));
    }

    /** In the order in which they are written, a play's handlers last, and then in which they were met. */
    List<Use> uses() {
        return uses;
    }

    /** Whether the step is a task of this kind. */
    boolean is(int step, Predicate<Task> kind) {
        return use(step)
                .filter(use -> use.written() instanceof Task task && kind.test(task))
                .isPresent();
    }

    /** The step, and the includes by way of which a run has come to it. */
    Set<Integer> withIncluders(int step) {
        List<Integer> found = new ArrayList<>(List.of(step));
        for (int i = 0; i < found.size(); i++) {
            includers.getOrDefault(found.get(i), Set.of()).stream()
                    .filter(includer -> !found.contains(includer))
                    .toList()
                    .forEach(found::add);
        }
        return Set.copyOf(found);
    }

    /** For sorting. */
    int position(int step) {
        return positions.getOrDefault(step, step);
    }

    /** Sorts the steps that share a position, being those of one include. */
    int rank(int step) {
        return use(step).map(Use::rank).orElse(0);
    }

    String source(int step) {
        return use(step).map(use -> use.source().toString()).orElse("");
    }

    /** As it is written, since a template in it may stand for a secret. */
    String name(int step) {
        return use(step)
                .map(use -> use.written() instanceof Task task
                        ? name(task.name(), task.keywords())
                        : name(((Include) use.written()).name(), ((Include) use.written()).keywords()))
                .orElse("a task of an include that is no longer reached");
    }

    private static String name(Object name, Keywords keywords) {
        return keywords.role().map(role -> role.name() + " : ").orElse("")
                + (name instanceof Template template ? template.source() : name);
    }

    private Optional<Use> use(int step) {
        return Optional.ofNullable(firstUses.get(step));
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

    /** The steps of the handlers that a step may notify. */
    Stream<Integer> notifiedBy(int step) {
        return uses.stream()
                .filter(use -> use.step() == step)
                .flatMap(use -> handlersOf(use.play()).stream()
                        .filter(handler -> !(use.written() instanceof Task task)
                                || task.notifies().stream().anyMatch(name -> reaches(name, handler))))
                .flatMap(handler -> sources(handler.step()))
                .flatMap(source -> number(source).stream());
    }

    private static Stream<SourceRange> sources(Step step) {
        if (step instanceof Block block) {
            return Stream.of(block.steps(), block.rescue(), block.always())
                    .flatMap(List::stream)
                    .flatMap(StepIndex::sources);
        }
        if (step instanceof Include include) {
            return Stream.concat(
                    Stream.of(include.source()), include.steps().stream().flatMap(StepIndex::sources));
        }
        return step instanceof Task task ? Stream.of(task.source()) : Stream.empty();
    }

    private static boolean reaches(Object notification, Handler handler) {
        return !(notification instanceof String name)
                || handler.hasTemplatedName()
                || handler.names().contains(name)
                || handler.listen().contains(name);
    }

    private List<Handler> handlersOf(Play play) {
        return handlersByPlay.computeIfAbsent(play.source().toString(), key -> new ArrayList<>());
    }

    private void addHandlers(List<Handler> handlers, Play play, Optional<Integer> includer) {
        handlersOf(play).addAll(handlers);
        add(handlers.stream().map(Handler::step).toList(), new Spot(play, true, List.of(), includer));
    }

    private void add(List<Step> steps, Spot spot) {
        for (Step step : steps) {
            if (step instanceof Task task) {
                add(task, task.source(), spot);
            } else if (step instanceof Include include) {
                include.inclusion()
                        .known()
                        .ifPresentOrElse(known -> add(known.steps(), spot), () -> add(include, include.source(), spot));
            } else if (step instanceof Block block) {
                int start = uses.size();
                add(block.steps(), spot);
                List<Integer> rescued =
                        uses.subList(start, uses.size()).stream().map(Use::step).toList();
                add(block.rescue(), new Spot(spot.play(), spot.handler(), rescued, spot.includer()));
                add(block.always(), spot);
            }
        }
    }

    private void add(Step written, SourceRange source, Spot spot) {
        int next = spot.includer().isPresent() ? lateNumber(source) : numbers.size();
        int step = numbers.computeIfAbsent(source.toString(), place -> next);
        Use use = new Use(step, uses.size(), written, source, spot.play(), spot.handler(), spot.rescues());
        uses.add(use);
        firstUses.putIfAbsent(step, use);
        positions.putIfAbsent(step, spot.includer().map(this::position).orElse(step));
        spot.includer()
                .ifPresent(includer ->
                        includers.computeIfAbsent(step, key -> new HashSet<>()).add(includer));
    }

    /** A file's name is shown from the current folder, which may be another when the plan is applied. */
    private static int lateNumber(SourceRange source) {
        String file = source.file().startsWith("bundled:")
                ? source.file()
                : Path.of(source.file()).toAbsolutePath().toString();
        String digest =
                Content.of(file + ":" + source.line() + ":" + source.column()).sha256();
        return FIRST_LATE + (int) (Long.parseLong(digest.substring(0, 8), 16) % FIRST_LATE);
    }
}
