package org.woolyprovision.engine.run;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.expression.Template;
import org.woolyprovision.engine.expression.UnknownValueException;
import org.woolyprovision.engine.expression.Values;
import org.woolyprovision.engine.playbook.Handler;
import org.woolyprovision.engine.playbook.Keywords;
import org.woolyprovision.engine.playbook.Play;
import org.woolyprovision.engine.playbook.Task;
import org.woolyprovision.engine.variables.Learned;
import org.woolyprovision.engine.variables.Position;
import org.woolyprovision.engine.variables.Undecided;

/** One batch on its way through a play. Changed only by the coordinating thread. */
final class PlayState {
    final RunState run;
    final int index;
    /** Its number in the journal. */
    final int number;

    final Batch batch;
    final RoleRuns roles = new RoleRuns();
    final String name;
    final ReadAhead readAhead;
    final Drafts drafts = new Drafts();

    /** With the handlers and roles that its includes have brought so far. */
    Play play;
    /** The host that met {@code end_play}, or may have. */
    Optional<Actor> ender = Optional.empty();

    /** Present while hosts go through a guarded block without having its guard. */
    Optional<Turnstile> turnstile = Optional.empty();

    /** Whether the hosts are in a guarded block. */
    boolean guarded;

    private final List<String> started;

    private final Set<String> failed = new HashSet<>();
    private final Set<String> gone = new HashSet<>();
    private final Map<String, Undecided> perhapsGone = new HashMap<>();
    private final Map<String, Map<String, Object>> lastFailure = new HashMap<>();
    private Map<String, Object> magic = Map.of();

    PlayState(RunState run, int index, String name, Batch batch) {
        this.run = run;
        this.index = index;
        this.play = run.handlers.start(index, batch.earlier().size());
        this.number = run.handlers.playNumber(index);
        this.name = name;
        this.batch = batch;
        this.readAhead = new ReadAhead(run, play);
        this.started = batch.hosts().stream().filter(host -> !run.isOut(host)).toList();
        refresh();
    }

    /** A name to show. One that cannot be filled in is shown as it is written. */
    static String label(Object raw, Scope scope) {
        try {
            return Values.text(Values.resolve(raw, scope));
        } catch (InputException | UnknownValueException e) {
            return asWritten(raw);
        }
    }

    private static String asWritten(Object raw) {
        return raw instanceof Template template ? template.source() : String.valueOf(raw);
    }

    /** With the role in front. Under {@code no_log} nothing is filled in. */
    static String label(Task task, Scope scope) {
        return label(task, Optional.empty(), scope);
    }

    /** A handler keeps the name that it answers to, which no host's variables went into. */
    static String label(Task task, Optional<Handler> handler, Scope scope) {
        Object name = handler.filter(own -> own.step() instanceof Task)
                .flatMap(Handler::label)
                .orElse(task.name());
        boolean secret = new StepSettings(task.keywords(), scope).isOn(Keywords.Setting.NO_LOG, true);
        return task.keywords().role().map(role -> role.name() + " : ").orElse("")
                + (secret ? asWritten(task.name()) : label(name, scope));
    }

    /** Whether the tags leave more of this play than its steps that always run. */
    boolean isAskedFor() {
        return run.tags.asksFor(play);
    }

    List<String> started() {
        return started;
    }

    Position position(Actor actor, Keywords keywords) {
        return new Position(play, magic, keywords, actor.loopVariables(), new Learned());
    }

    StepSettings settings(Actor actor, Keywords keywords) {
        return new StepSettings(keywords, run.variables.scope(actor.host(), position(actor, keywords)));
    }

    /** These hosts do nothing more in this play, not even {@code always}. If that is in doubt, so is all that follows. */
    void end(List<Actor> actors) {
        for (Actor actor : actors) {
            actor.undecided().ifPresentOrElse(why -> perhapsGone.put(actor.host(), why), () -> gone.add(actor.host()));
        }
        refresh();
    }

    /** The host is unreachable. */
    void lose(String host) {
        run.drop(host);
        gone.add(host);
    }

    Actor withDoubts(Actor actor) {
        return Optional.ofNullable(perhapsGone.get(actor.host()))
                .or(() -> roles.mayHaveLeft(actor.host()))
                .map(actor::doubted)
                .orElse(actor);
    }

    boolean isGone(Actor actor) {
        return gone.contains(actor.host()) || isParked(actor.host()) || roles.hasLeft(actor.host());
    }

    /** A parked host leaves its block with no {@code rescue} or {@code always}. */
    boolean isParked(String host) {
        return turnstile.filter(own -> own.hasParked(host)).isPresent();
    }

    /** Keeps the variables that a {@code rescue} gets. Without one, only {@code always} is left for the host. */
    void fail(String host, String task, Map<String, @Nullable Object> result, boolean rescuable) {
        lastFailure.put(host, Map.of("ansible_failed_task", Map.of("name", task), "ansible_failed_result", result));
        if (!rescuable) {
            failed.add(host);
            run.drop(host);
        }
    }

    /** Adds what is known of the task to a failure that has just been noted. */
    void describeFailure(Actor actor, Task task) {
        lastFailure.computeIfPresent(actor.host(), (host, failure) -> {
            StepSettings settings = settings(actor, task.keywords());
            String role = task.keywords().role().map(own -> own.name() + " : ").orElse("");
            Map<String, Object> more = new HashMap<>(failure);
            more.put(
                    "ansible_failed_task",
                    Map.of(
                            "name", label(task, settings.scope()).substring(role.length()),
                            "action", task.call().module(),
                            "tags", List.copyOf(task.keywords().tags())));
            return more;
        });
    }

    /** The hosts that have failed or were lost take part in later plays again. */
    void clearErrors() {
        batch.hosts().stream().filter(run::isOut).forEach(host -> {
            gone.add(host);
            run.restore(host);
        });
        failed.clear();
    }

    void publishFailure(String host) {
        lastFailure.getOrDefault(host, Map.of()).forEach(run.variables.set(host)::set);
    }

    /** As in Ansible, this does not hold where an earlier play lost some of them. */
    boolean lostEveryHost() {
        return started.size() == batch.hosts().size() && started.stream().allMatch(run::isOut);
    }

    /** To be called after hosts have failed. As in Ansible, unreachable hosts do not count against the limit. */
    void countFailures() {
        refresh();
        if (failed.size() * 100.0 > batch.mostFailures() * batch.hosts().size()) {
            run.stop(failed.size() + " of the " + batch.hosts().size() + " hosts of "
                    + (batch.hosts().size() < batch.ofPlay().size() ? "a batch of " : "") + "the play \"" + name
                    + "\" failed, which is more than its max_fail_percentage allows");
        }
    }

    private void refresh() {
        Predicate<String> isActive = host -> !run.isOut(host) && !gone.contains(host);
        List<String> active = started.stream().filter(isActive).toList();
        magic = Map.of(
                "ansible_play_name", name,
                "ansible_play_hosts_all", batch.ofPlay(),
                "ansible_play_hosts", batch.ofPlay().stream().filter(isActive).toList(),
                "ansible_play_batch", active,
                "play_hosts", active);
    }
}
