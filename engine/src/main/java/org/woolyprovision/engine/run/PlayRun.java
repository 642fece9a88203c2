package org.woolyprovision.engine.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.expression.UnknownValueException;
import org.woolyprovision.engine.expression.Values;
import org.woolyprovision.engine.playbook.Play;
import org.woolyprovision.engine.playbook.Step;
import org.woolyprovision.engine.playbook.Task;
import org.woolyprovision.engine.report.HostResult;
import org.woolyprovision.engine.report.Status;
import org.woolyprovision.engine.report.TaskReport;
import org.woolyprovision.engine.variables.Undecided;
import org.woolyprovision.engine.variables.Variables;

/** Runs one play: chooses its hosts, then takes them through its sections and handlers. */
final class PlayRun {
    private final RunState run;
    private final int index;
    private final Play play;

    PlayRun(RunState run, int index) {
        this.run = run;
        this.index = index;
        this.play = run.playbook.plays().get(index);
    }

    /** What the play's own keywords came to. */
    private record Start(
            String name, List<String> hosts, List<List<String>> batches, double mostFailures, boolean forcesHandlers) {}

    void run() {
        start().ifPresent(this::run);
    }

    private Optional<Start> start() {
        Scope scope = run.variables.scope(play);
        String name = PlayState.label(play.name(), scope);
        try {
            List<String> hosts = run.choose(pattern(play, scope));
            boolean forcesHandlers = play.pacing()
                    .forceHandlers()
                    .flatMap(raw -> StepSettings.resolved(raw, scope))
                    .filter(value -> StepSettings.truth("force_handlers", value))
                    .isPresent();
            return Optional.of(new Start(
                    name, hosts, Batch.split(hosts, play.pacing(), scope), mostFailures(scope), forcesHandlers));
        } catch (UnknownValueException e) {
            if (!run.targets.isOffline()) {
                run.warn("the play \"" + name + "\" is decided at apply: " + e.getMessage());
            }
            doubtWhatItSets(new Undecided(String.valueOf(e.getMessage())));
        } catch (InputException e) {
            refuse(
                    name,
                    e.diagnostics().stream()
                            .map(fault -> fault.orAt(play.source()))
                            .toList());
            doubtWhatItSets(new Undecided("it needs a play that has a fault"));
        }
        return Optional.empty();
    }

    private void refuse(String name, List<Diagnostic> faults) {
        HostResult result = new HostResult(
                "localhost",
                "localhost",
                Optional.empty(),
                Status.FAILED,
                faults.get(0).summary(),
                faults,
                List.of(),
                List.of());
        run.listener.taskStarted("Start the play", List.of(result.host()));
        run.taskFinished(new TaskReport(name, "Start the play", "meta", play.source(), false, List.of(result)));
        run.stop("the play \"" + name + "\" cannot start");
    }

    private void doubtWhatItSets(Undecided why) {
        List<Task> tasks = Steps.of(play)
                .filter(Task.class::isInstance)
                .map(Task.class::cast)
                .toList();
        boolean open = Steps.of(play).anyMatch(Steps::isOpen);
        run.variables.doubtEverywhere(
                variable -> (open && Variables.isOrdinary(variable))
                        || tasks.stream()
                                .anyMatch(task -> task.register().equals(Optional.of(variable))
                                        || task.call().maySet(variable)),
                why);
        run.localFiles.anyMayBeMade();
    }

    private void run(Start start) {
        if (start.hosts().stream().allMatch(run::isOut)) {
            return;
        }
        run.debts.startPlay();
        List<PlayState> done = new ArrayList<>();
        Optional<Undecided> perhapsEnded = Optional.empty();
        for (List<String> hosts : start.batches()) {
            PlayState state = new PlayState(
                    run, index, start.name(), new Batch(hosts, start.hosts(), List.copyOf(done), start.mostFailures()));
            if (!state.started().isEmpty()) {
                Optional<Undecided> doubt = perhapsEnded;
                run(
                        state,
                        state.started().stream()
                                .map(host -> new Actor(host, Map.of(), doubt))
                                .toList(),
                        start.forcesHandlers());
            }
            done.add(state);
            boolean moreToCome = done.size() < start.batches().size()
                    || index < run.playbook.plays().size() - 1;
            if (moreToCome && state.lostEveryHost()) {
                run.stop("every host of " + (start.batches().size() > 1 ? "a batch of " : "") + "the play \""
                        + state.name + "\" failed or could not be reached");
            }
            if (run.isStopped()
                    || state.ender.filter(ender -> ender.undecided().isEmpty()).isPresent()) {
                return;
            }
            perhapsEnded = perhapsEnded.or(() -> state.ender.flatMap(Actor::undecided));
        }
    }

    private void run(PlayState state, List<Actor> starting, boolean forcesHandlers) {
        run.listener.playStarted(state.name, state.started());
        List<Actor> actors = starting;
        for (int section = 0; section < play.sections().size(); section++) {
            List<Actor> through = new Flow(state).steps(play.sections().get(section), actors, Surroundings.PLAY);
            List<Actor> flushing = forcesHandlers
                    ? actors.stream().filter(actor -> !state.isGone(actor)).toList()
                    : through;
            HandlerFlush flush = new HandlerFlush(state, flushing, false, forcesHandlers);
            List<List<Step>> later =
                    play.sections().subList(section + 1, play.sections().size());
            actors = Actor.among(
                    through,
                    later.isEmpty()
                            ? flush.last()
                            : later.stream().allMatch(List::isEmpty) ? flush.afterTheLastTask() : flush.once());
        }
    }

    static String pattern(Play play, Scope scope) {
        Object hosts = Values.resolve(play.hosts(), scope);
        return hosts instanceof List<?> patterns
                ? patterns.stream().map(Values::text).collect(Collectors.joining(","))
                : Values.text(hosts);
    }

    private double mostFailures(Scope scope) {
        String most = Values.text(
                        Values.resolve(play.pacing().maxFailPercentage().orElse("100"), scope))
                .replace("%", "")
                .strip();
        if (!most.matches("[0-9]+(\\.[0-9]+)?")) {
            throw new InputException("max_fail_percentage is not a number", "give a number from 0 to 100");
        }
        return Double.parseDouble(most);
    }
}
