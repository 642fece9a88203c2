package org.woolyprovision.engine.run;

import java.util.List;
import java.util.stream.Collectors;
import org.woolyprovision.engine.expression.Values;
import org.woolyprovision.engine.playbook.Play;

/** Runs one play: chooses its hosts, then takes them through its sections and handlers. */
final class PlayRun {
    private final RunState run;
    private final Play play;

    PlayRun(RunState run, Play play) {
        this.run = run;
        this.play = play;
    }

    void run() {
        PlayState state = new PlayState(run, play, run.choose(pattern()));
        if (state.started().isEmpty()) {
            return;
        }
        run.listener.playStarted(state.name, state.started());
        Flow flow = new Flow(state);
        List<Actor> actors = state.started().stream().map(Actor::new).toList();
        for (int section = 0; section < play.sections().size(); section++) {
            actors = flow.section(
                    play.sections().get(section),
                    actors,
                    section == play.sections().size() - 1);
        }
        boolean lastPlay =
                run.playbook.plays().lastIndexOf(play) == run.playbook.plays().size() - 1;
        if (state.failedCount() == state.started().size() && !lastPlay) {
            run.stop("every host of the play \"" + state.name + "\" failed or could not be reached");
        }
    }

    private String pattern() {
        Object hosts = Values.resolve(play.hosts(), run.variables.scope(play));
        return hosts instanceof List<?> patterns
                ? patterns.stream().map(Values::text).collect(Collectors.joining(","))
                : Values.text(hosts);
    }
}
