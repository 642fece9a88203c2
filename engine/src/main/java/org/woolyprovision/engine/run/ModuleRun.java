package org.woolyprovision.engine.run;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.woolyprovision.engine.expression.Expression;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.host.HostSession;
import org.woolyprovision.engine.host.Performed;
import org.woolyprovision.engine.host.Visibility;
import org.woolyprovision.engine.journal.Origin;
import org.woolyprovision.engine.module.BoundCall;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Lookahead;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.engine.playbook.Keywords.Setting;
import org.woolyprovision.engine.playbook.Task;
import org.woolyprovision.engine.report.Status;
import org.woolyprovision.engine.variables.Position;
import org.woolyprovision.engine.variables.Undecided;

/** One call of a module: asks it for its changes, and has them made or laid over the host. */
final class ModuleRun {
    private final PlayState play;
    private final RunState run;
    private final HostTask hostTask;
    private final Optional<String> item;
    private final Task task;
    private final String taskName;
    private final String host;
    private final Position position;
    private final Notifications notifications;
    private final StepSettings settings;
    private final Reporter reporter;
    private final Judge judge;
    private final Aftermath aftermath;

    ModuleRun(
            PlayState play, HostTask hostTask, Position position, Optional<String> item, Notifications notifications) {
        this.play = play;
        this.run = play.run;
        this.hostTask = hostTask;
        this.item = item;
        this.task = hostTask.task();
        this.taskName = hostTask.name();
        this.host = hostTask.host();
        this.position = position;
        this.notifications = notifications;
        this.settings = new StepSettings(task.keywords(), run.variables.scope(host, position));
        this.reporter = new Reporter(run, host, item, task.source(), settings);
        this.judge = new Judge(run.variables, task, host, position);
        this.aftermath = new Aftermath(run, hostTask, position, settings);
    }

    /** Never throws for a fault in the input or on the host. */
    Attempt attempt() {
        try {
            return settings.unmet().map(this::skipped).orElseGet(this::call);
        } catch (Turnstile.Parked parked) {
            throw parked;
        } catch (RuntimeException e) {
            return explain(e);
        } catch (LinkageError | OutOfMemoryError | StackOverflowError e) {
            return explain(new TaskFailure(Faults.describe(e)));
        }
    }

    Attempt skipped(Expression unmet) {
        Object shown = unmet.source().equals("false") ? false : unmet.source();
        return reporter.skipped(Map.of("skip_reason", "Conditional result was False", "false_condition", shown));
    }

    /** The variables that this call alone has set. */
    void handOver(DelegatedFacts facts) {
        aftermath.handOver(facts);
    }

    Attempt interrupted() {
        return reporter.of(new Verdict(
                Status.DEFERRED,
                "not begun, since the run was interrupted",
                List.of(),
                Map.of("changed", false),
                Optional.empty()));
    }

    Attempt withoutItems() {
        return reporter.skipped(Map.of("skipped_reason", "No items in the list", "results", List.of()));
    }

    Attempt explain(RuntimeException fault) {
        Attempt attempt = reporter.explain(fault);
        attempt.rest().ifPresent(why -> aftermath.doubtAllEffects(why, item.isPresent(), this::origin));
        return attempt;
    }

    private Origin origin() {
        return new Origin(
                play.number,
                play.name,
                run.nextTaskNumber(),
                taskName,
                task.source().withoutText(),
                host,
                settings.isOn(Setting.RUN_ONCE, false),
                false);
    }

    private String target() {
        return settings.delegate().orElse(host);
    }

    private Attempt call() {
        String target = target();
        reporter.worksOn(target);
        Scope own = run.variables.connectionScope(target, position);
        Optional<HostSession> session = run.targets.session(target, position.play(), own, settings);
        settings.check();
        PutBack.reachOf(settings.scope());
        Map<String, String> environment = settings.environment(problem -> run.warn("\"" + taskName + "\": " + problem));
        boolean forReal = !settings.flag(Setting.CHECK_MODE).orElse(run.options.dryRun());
        if (settings.visibility() != Visibility.FULL && ModuleTraits.writesItsPaths(task)) {
            run.hiddenFiles.add(target, task.call().knownPaths(settings.scope()));
        }
        notifications.find(settings.scope());
        BoundCall bound = task.call().bind(settings.scope(), task.searchPath());
        Retries retries = new Retries(run, task.retry(), settings.scope(), judge, reporter);
        if (session.isEmpty()) {
            return retries.predict(() -> rehearse(bound, target));
        }
        HostSession on = session.get();
        Supplier<Attempt> once = () -> {
            try {
                return bound.fetches()
                        ? fetch(on, bound, forReal)
                        : tryOnce(on, bound, bound::plan, target, environment, forReal);
            } catch (Judge.BadCondition e) {
                return explain(e);
            }
        };
        return forReal || !run.predicts() ? retries.repeat(once, on::lookAfresh) : retries.predict(once);
    }

    /** The two sessions take their turns one after the other, since they may be one. */
    private Attempt fetch(HostSession from, BoundCall bound, boolean forReal) {
        Function<HostView, Outcome> planner;
        try {
            planner = from.exclusively(() -> bound.collect(from.view(), host, run.targets.folderOf(position.play())));
        } catch (TaskFailure e) {
            return conclude(Result.OK.failing(String.valueOf(e.getMessage())), false, Optional.empty());
        }
        Scope own = run.variables.connectionScope(Targets.CONTROL, position);
        reporter.worksOn(Targets.CONTROL);
        return tryOnce(
                run.targets.control(position.play(), own, settings),
                bound,
                planner,
                Targets.CONTROL,
                Map.of(),
                forReal);
    }

    private TimeLimit timeLimit() {
        return new TimeLimit(settings.count(Setting.TIMEOUT));
    }

    private Attempt tryOnce(
            HostSession on,
            BoundCall bound,
            Function<HostView, Outcome> planner,
            String target,
            Map<String, String> environment,
            boolean forReal) {
        return on.exclusively(() -> {
            on.readAhead(() -> target.equals(host) ? play.readAhead.from(task, host, position) : Lookahead.NOTHING);
            try {
                Outcome outcome = timeLimit()
                        .on(play.drafts
                                .plan(settings.scope(), on.view(environment), view -> Changes.plan(planner, view))
                                .withEnvironment(environment));
                if ((forReal || run.predicts())
                        && outcome.changes().stream().anyMatch(Changes::alters)
                        && !Changes.areProbes(outcome.changes(), task, run.options.dryRun())) {
                    play.turnstile.ifPresent(turnstile -> turnstile.pass(host));
                }
                inspect(on, target, outcome);
                if (forReal
                        && (hostTask.handler().isPresent()
                                || outcome.changes().stream().anyMatch(Changes::alters))) {
                    run.followups.note(hostTask, origin(), item.orElse(""), position, bound);
                }
                if (!forReal && !outcome.changes().isEmpty() && !ModuleTraits.runsOnce(task)) {
                    aftermath.notRunOn(run.variables.connectionScope(target, position));
                }
                return carryOut(on, outcome, forReal);
            } finally {
                on.readAhead(() -> Lookahead.NOTHING);
            }
        });
    }

    private Attempt rehearse(BoundCall bound, String target) {
        notifications.rehearsed();
        Outcome outcome = Changes.plan(bound::plan, new OfflineView(target));
        if (!outcome.changes().isEmpty()) {
            throw OfflineView.unknown();
        }
        return conclude(outcome.conclude(List.of()), false, Optional.empty());
    }

    private void inspect(HostSession on, String target, Outcome outcome) {
        run.inspector.inspect(new Proposal(
                run.nextTaskNumber(),
                task,
                taskName,
                host,
                target,
                item,
                hostTask.leftOver(),
                settings.visibility(),
                settings.scope(),
                outcome,
                on.view(settings.environment()),
                on::lastWrite));
    }

    private Attempt carryOut(HostSession session, Outcome outcome, boolean forReal) {
        List<Change> changes = outcome.changes();
        if (changes.isEmpty()) {
            return conclude(outcome.conclude(List.of()), false, Optional.empty());
        }
        boolean alters = changes.stream().anyMatch(Changes::alters);
        boolean probe = forReal && Changes.areProbes(changes, task, run.options.dryRun());
        if (forReal && alters && !probe) {
            session.lock();
            notifications.promise(changes.stream().anyMatch(Changes::canBeUndone));
        }
        Visibility visibility = visibility(target(), changes);
        Performed performed = probe
                ? session.probe(origin(), changes, visibility)
                : session.perform(origin(), changes, visibility, forReal);
        reporter.made(performed.changes());
        if (forReal && run.options.dryRun()) {
            run.warn("\"" + taskName + "\" has check_mode: false, so it really ran");
        }
        timeLimit().check(outcome, performed.commands());
        if (performed.failure().isPresent()) {
            if (!(performed.failure().get() instanceof TaskFailure failure)) {
                throw performed.failure().get();
            }
            Result failed = Result.OK.failing(String.valueOf(failure.getMessage()));
            return conclude(failed, alters && !performed.changes().isEmpty(), Optional.empty());
        }
        return forReal || outcome.commands().isEmpty()
                ? conclude(outcome.conclude(performed.commands()), alters, Optional.empty())
                : withoutItsCommands(outcome, alters);
    }

    private Visibility visibility(String target, List<Change> changes) {
        Visibility own = settings.visibility();
        if (ModuleTraits.fetches(task)) {
            // Ansible shows no content here, so playbooks fetch keys without no_log.
            return own == Visibility.FULL ? Visibility.NO_DIFF : own;
        }
        return run.hiddenFiles.limit(own, target, changes);
    }

    private Attempt withoutItsCommands(Outcome outcome, boolean alters) {
        boolean unchecked = outcome.changes().stream().anyMatch(Changes::isUnchecked);
        if (run.predicts()) {
            Undecided why = new Undecided("it needs the result of \"" + taskName + "\"");
            if (outcome.conclusion().isPresent()) {
                aftermath.doubt(task.call()::maySet, why);
            }
            return unchecked
                    ? reporter.of(judge.notChecked(outcome.known(), why))
                    : conclude(outcome.known(), alters, outcome.conclusion().map(conclusion -> why));
        }
        // check_mode: true in a real run, where nothing may stay unknown.
        Result result = ModuleTraits.checked(task, outcome, unchecked);
        if (unchecked) {
            reporter.made(List.of());
        }
        return conclude(result, alters, Optional.empty());
    }

    private Attempt conclude(Result result, boolean changed, Optional<Undecided> rest) {
        aftermath.learn(into -> result.variables().forEach(into::setNow));
        Verdict verdict = judge.judge(result, changed, rest);
        notifications.owe(result.owes());
        return reporter.of(verdict);
    }
}
