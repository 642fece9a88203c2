package org.woolyprovision.engine.run;

import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Expression;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.expression.UnknownValueException;
import org.woolyprovision.engine.host.HostSession;
import org.woolyprovision.engine.host.Performed;
import org.woolyprovision.engine.host.Visibility;
import org.woolyprovision.engine.module.BoundCall;
import org.woolyprovision.engine.module.MissingSourceException;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.engine.playbook.Keywords.Setting;
import org.woolyprovision.engine.playbook.Task;
import org.woolyprovision.engine.report.ChangeReport;
import org.woolyprovision.engine.report.HostResult;
import org.woolyprovision.engine.report.Status;
import org.woolyprovision.engine.transport.UnreachableException;
import org.woolyprovision.engine.variables.Position;
import org.woolyprovision.engine.variables.Undecided;

/** One call of a module: asks it for its changes, has them made or laid over the host, and judges the result. */
final class ModuleRun {
    private final PlayState play;
    private final Task task;
    private final String taskName;
    private final String host;
    private final Position position;
    private final Notices notices;
    private final Scope scope;
    private final Settings settings;

    private String target;
    private boolean local;
    private List<ChangeReport> made = List.of();

    ModuleRun(PlayState play, Task task, String taskName, String host, Position position, Notices notices) {
        this.play = play;
        this.task = task;
        this.taskName = taskName;
        this.host = host;
        this.target = host;
        this.position = position;
        this.notices = notices;
        this.scope = play.run.variables.scope(host, position);
        this.settings = new Settings(task.keywords(), scope);
    }

    /** Never throws for a fault in the input or on the host. */
    Attempt attempt(Optional<String> item) {
        try {
            return finish(settings.conditionsHold() ? call(item) : skipped(item));
        } catch (RuntimeException e) {
            return finish(explain(item, e));
        }
    }

    /** Does work that the task needs besides the call, and returns what went wrong as the task's result. */
    Optional<Attempt> faultIn(Runnable work) {
        try {
            work.run();
            return Optional.empty();
        } catch (RuntimeException e) {
            return Optional.of(finish(explain(Optional.empty(), e)));
        }
    }

    private Attempt explain(Optional<String> item, RuntimeException fault) {
        String message = String.valueOf(fault.getMessage());
        if (fault instanceof UnknownValueException) {
            return undecided(item, new Undecided(message));
        }
        if (fault instanceof InputException e) {
            List<Diagnostic> faults = e.diagnostics().stream()
                    .map(each -> each.orAt(task.source()))
                    .toList();
            boolean mayBeMadeYet = e instanceof MissingSourceException && play.run.targets.mayHaveMadeLocalFiles();
            return mayBeMadeYet
                    ? undecided(item, new Undecided("an earlier task may make the file that this one reads"))
                    : failed(item, Status.FAILED, faults.get(0).summary(), faults);
        }
        if (fault instanceof UnreachableException) {
            return failed(item, Status.UNREACHABLE, message, List.of());
        }
        // A fault in one module must not take down a run that is half way through a cluster.
        boolean expected = fault instanceof TaskFailure || fault instanceof UncheckedIOException;
        return failed(item, Status.FAILED, expected ? message : internalError(fault), List.of());
    }

    private String internalError(RuntimeException fault) {
        String where = Arrays.stream(fault.getStackTrace())
                .map(StackTraceElement::toString)
                .filter(frame -> frame.contains("woolyprovision"))
                .findFirst()
                .orElse("an unknown place");
        return "internal error in the module " + task.call().module() + "; please report it: " + fault + " in " + where;
    }

    private Attempt finish(Attempt open) {
        Attempt attempt = isOn(Setting.NO_LOG, true)
                ? new Attempt(Secrecy.hide(open.result()), open.values(), open.rest())
                : open;
        Status status = attempt.result().status();
        boolean ignored = (status == Status.FAILED && isOn(Setting.IGNORE_ERRORS, false))
                || (status == Status.UNREACHABLE && isOn(Setting.IGNORE_UNREACHABLE, false));
        return ignored ? attempt.as(Status.IGNORED) : attempt;
    }

    Attempt skipped(Optional<String> item) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        values.put("changed", false);
        values.put("skipped", true);
        return new Attempt(result(item, Status.SKIPPED, "", List.of(), List.of()), values, Optional.empty());
    }

    Attempt undecided(Optional<String> item, Undecided why) {
        position.unpublished().doubt(task.call()::maySet, why);
        if (local) {
            play.run.targets.localFilesMayChange();
        }
        return new Attempt(
                result(item, Status.DECIDED_AT_APPLY, why.reason(), List.of(), List.of()), Map.of(), Optional.of(why));
    }

    private Attempt call(Optional<String> item) {
        target = settings.text(Setting.DELEGATE_TO).orElse(host);
        Scope own = target.equals(host) ? scope : play.run.variables.scope(target, position);
        Optional<HostSession> session = play.run.targets.session(target, own, settings);
        local = play.run.targets.isLocal(own, settings);
        settings.check();
        Map<String, String> environment = settings.environment();
        boolean forReal = !settings.flag(Setting.CHECK_MODE).orElse(play.run.options.dryRun());
        notices.find(scope);
        BoundCall bound = task.call().bind(scope, task.searchPath());
        if (session.isEmpty()) {
            notices.rehearsed();
            Outcome outcome = bound.plan(new OfflineView(target));
            if (!outcome.changes().isEmpty()) {
                throw OfflineView.unknown();
            }
            return judge(item, outcome, List.of(), false);
        }
        HostSession on = session.get();
        on.readAhead(target.equals(host) ? () -> play.readAhead.paths(task, host, position) : List::of);
        return on.exclusively(() -> {
            Outcome outcome = bound.plan(on.view());
            return judge(item, outcome, perform(on, outcome.changes(), environment, forReal), forReal);
        });
    }

    private List<CommandResult> perform(
            HostSession session, List<Change> changes, Map<String, String> environment, boolean forReal) {
        if (changes.isEmpty()) {
            return List.of();
        }
        if (forReal && changes.stream().anyMatch(Changes::alters)) {
            session.lock();
            notices.promise();
        }
        Visibility visibility = settings.isOn(Setting.NO_LOG)
                ? Visibility.NOTHING
                : settings.flag(Setting.DIFF).orElse(true) ? Visibility.FULL : Visibility.NO_DIFF;
        Performed performed = session.perform(
                play.name, taskName, Changes.withEnvironment(changes, environment), visibility, forReal);
        made = performed.changes();
        if (performed.failure().isPresent()) {
            throw performed.failure().get();
        }
        if (local && !forReal) {
            play.run.targets.localFilesMayChange();
        }
        if (forReal && play.run.options.dryRun()) {
            play.run.warn("\"" + taskName + "\" has check_mode: false, so it really ran");
        }
        return performed.commands();
    }

    private Attempt judge(Optional<String> item, Outcome outcome, List<CommandResult> commands, boolean forReal) {
        boolean notRun = !forReal && !Changes.commands(outcome.changes()).isEmpty();
        Optional<Undecided> rest = Optional.of(new Undecided("it needs the result of \"" + taskName + "\""))
                .filter(why -> notRun && outcome.conclusion().isPresent());
        Result result = notRun ? outcome.known() : Changes.conclude(outcome, commands);
        result.variables().forEach(position.unpublished()::set);
        notices.owe(result.owes());

        Map<String, @Nullable Object> values = new LinkedHashMap<>(result.values());
        values.put("changed", outcome.changes().stream().anyMatch(Changes::alters));
        if (rest.isPresent()) {
            values.put("skipped", false);
        } else {
            values.put("failed", result.verdict() == Result.Verdict.FAILED);
        }
        if (!result.message().isEmpty()) {
            values.putIfAbsent("msg", result.message());
        }
        override("changed", task.changedWhen(), values, rest);
        override("failed", task.failedWhen(), values, rest);

        Status status =
                status(result, values, notRun && outcome.changes().stream().anyMatch(Changes::isUnchecked));
        return new Attempt(result(item, status, message(result, status), List.of(), result.warnings()), values, rest);
    }

    private void override(
            String flag, List<Expression> conditions, Map<String, @Nullable Object> values, Optional<Undecided> rest) {
        if (conditions.isEmpty()) {
            return;
        }
        Map<String, @Nullable Object> registered = new HashMap<>();
        task.register()
                .ifPresent(name ->
                        registered.put(name, rest.map(why -> why.beyond(values)).orElse(values)));
        Scope withResult = play.run.variables.scope(host, position.withLoopVariables(registered));
        try {
            values.put(flag, conditions.stream().allMatch(condition -> condition.test(withResult)));
        } catch (UnknownValueException e) {
            if (rest.isEmpty()) {
                throw e;
            }
            values.remove(flag);
        }
    }

    private static Status status(Result result, Map<String, @Nullable Object> values, boolean unchecked) {
        if (Boolean.TRUE.equals(values.get("failed"))) {
            return Status.FAILED;
        }
        if (result.verdict() == Result.Verdict.DEFERRED) {
            return Status.DEFERRED;
        }
        if (unchecked) {
            return Status.NOT_CHECKED;
        }
        return Boolean.FALSE.equals(values.get("changed")) ? Status.OK : Status.CHANGED;
    }

    private String message(Result result, Status status) {
        boolean moduleFailed = result.verdict() == Result.Verdict.FAILED;
        if (status == Status.FAILED && !moduleFailed) {
            return "failed_when holds: "
                    + task.failedWhen().stream().map(Expression::source).collect(Collectors.joining(" and "));
        }
        return moduleFailed && status != Status.FAILED ? "" : result.message();
    }

    private Attempt failed(Optional<String> item, Status status, String message, List<Diagnostic> faults) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        values.put("changed", false);
        values.put(status == Status.UNREACHABLE ? "unreachable" : "failed", true);
        values.put("msg", message);
        return new Attempt(result(item, status, message, faults, List.of()), values, Optional.empty());
    }

    private HostResult result(
            Optional<String> item, Status status, String message, List<Diagnostic> faults, List<String> warnings) {
        return new HostResult(host, target, item, status, message, faults, warnings, made);
    }

    private boolean isOn(Setting setting, boolean whenInDoubt) {
        try {
            return settings.isOn(setting);
        } catch (InputException | UnknownValueException e) {
            return whenInDoubt;
        }
    }
}
