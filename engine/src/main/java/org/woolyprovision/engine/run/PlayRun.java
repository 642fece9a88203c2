package org.woolyprovision.engine.run;

import java.util.List;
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

    void run() {
        start().filter(state -> !state.started().isEmpty()).ifPresent(this::run);
    }

    private Optional<PlayState> start() {
        Scope scope = run.variables.scope(play);
        String name = PlayState.label(play.name(), scope);
        try {
            return Optional.of(new PlayState(run, index, name, run.choose(pattern(play, scope)), mostFailures(scope)));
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
        run.variables.doubtEverywhere(
                variable -> tasks.stream()
                        .anyMatch(task -> task.register().equals(Optional.of(variable))
                                || task.call().maySet(variable)),
                why);
        run.localFiles.anyMayBeMade();
    }

    private void run(PlayState state) {
        run.listener.playStarted(state.name, state.started());
        run.debts.startPlay();
        Flow flow = new Flow(state);
        List<Actor> actors = state.started().stream().map(Actor::new).toList();
        for (int section = 0; section < play.sections().size(); section++) {
            List<List<Step>> later =
                    play.sections().subList(section + 1, play.sections().size());
            actors = flow.section(
                    play.sections().get(section),
                    actors,
                    later.isEmpty()
                            ? HandlerFlush::last
                            : later.stream().allMatch(List::isEmpty)
                                    ? HandlerFlush::afterTheLastTask
                                    : HandlerFlush::once);
        }
        if (state.lostEveryHost() && index < run.playbook.plays().size() - 1) {
            run.stop("every host of the play \"" + state.name + "\" failed or could not be reached");
        }
    }

    static String pattern(Play play, Scope scope) {
        Object hosts = Values.resolve(play.hosts(), scope);
        return hosts instanceof List<?> patterns
                ? patterns.stream().map(Values::text).collect(Collectors.joining(","))
                : Values.text(hosts);
    }

    private double mostFailures(Scope scope) {
        String most = Values.text(Values.resolve(play.maxFailPercentage().orElse("100"), scope))
                .replace("%", "")
                .strip();
        if (!most.matches("[0-9]+(\\.[0-9]+)?")) {
            throw new InputException("max_fail_percentage is not a number", "give a number from 0 to 100");
        }
        return Double.parseDouble(most);
    }
}
