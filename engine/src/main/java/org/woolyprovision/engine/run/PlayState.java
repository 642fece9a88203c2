package org.woolyprovision.engine.run;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.expression.Template;
import org.woolyprovision.engine.expression.UnknownValueException;
import org.woolyprovision.engine.expression.Values;
import org.woolyprovision.engine.playbook.Keywords;
import org.woolyprovision.engine.playbook.Play;
import org.woolyprovision.engine.variables.Learned;
import org.woolyprovision.engine.variables.Position;
import org.woolyprovision.engine.variables.Undecided;

/** Which hosts a play still has. Changed only by the coordinating thread. */
final class PlayState {
    final RunState run;
    final Play play;
    final String name;
    final ReadAhead readAhead;

    private final List<String> all;
    private final List<String> started;
    private final Set<String> gone = new HashSet<>();
    private final Map<String, Undecided> perhapsGone = new HashMap<>();
    private final Map<String, Map<String, @Nullable Object>> lastFailure = new HashMap<>();
    private Map<String, Object> magic = Map.of();

    PlayState(RunState run, Play play, List<String> hosts) {
        this.run = run;
        this.play = play;
        this.name = label(play.name(), run.variables.scope(play));
        this.readAhead = new ReadAhead(run, play);
        this.all = hosts;
        this.started = hosts.stream().filter(host -> !run.isOut(host)).toList();
        refresh();
    }

    /** A name to show. One that cannot be filled in is shown as it is written. */
    static String label(Object raw, Scope scope) {
        try {
            return Values.text(Values.resolve(raw, scope));
        } catch (InputException | UnknownValueException e) {
            return raw instanceof Template template ? template.source() : String.valueOf(raw);
        }
    }

    List<String> started() {
        return started;
    }

    Position position(Actor actor, Keywords keywords) {
        return new Position(play, magic, keywords, actor.loopVariables(), new Learned());
    }

    Settings settings(Actor actor, Keywords keywords) {
        return new Settings(keywords, run.variables.scope(actor.host(), position(actor, keywords)));
    }

    /** The host does nothing more in this play, not even {@code always}. If that is in doubt, so is all that follows. */
    void end(Actor actor) {
        actor.undecided().ifPresentOrElse(why -> perhapsGone.put(actor.host(), why), () -> gone.add(actor.host()));
    }

    Actor withDoubts(Actor actor) {
        Undecided why = perhapsGone.get(actor.host());
        return why == null ? actor : actor.doubted(why);
    }

    boolean isGone(Actor actor) {
        return gone.contains(actor.host());
    }

    /** Keeps the variables that a {@code rescue} gets. */
    void noteFailure(String host, String task, Map<String, @Nullable Object> result) {
        lastFailure.put(host, Map.of("ansible_failed_task", Map.of("name", task), "ansible_failed_result", result));
    }

    void publishFailure(String host) {
        lastFailure.getOrDefault(host, Map.of()).forEach(run.variables.set(host)::set);
    }

    long failedCount() {
        return started.stream().filter(run::isOut).count();
    }

    /** Brings {@code ansible_play_hosts} up to date after hosts have failed. */
    void refresh() {
        List<String> active = started.stream().filter(host -> !run.isOut(host)).toList();
        magic = Map.of(
                "ansible_play_name", name,
                "playbook_dir", play.folder().toAbsolutePath().normalize().toString(),
                "ansible_play_hosts_all", all,
                "ansible_play_hosts", active,
                "ansible_play_batch", active,
                "play_hosts", active);
    }
}
