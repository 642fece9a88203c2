package org.woolyprovision.engine.rollback;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.UnknownValueException;
import org.woolyprovision.engine.host.HostSession;
import org.woolyprovision.engine.host.Performed;
import org.woolyprovision.engine.host.Visibility;
import org.woolyprovision.engine.journal.Origin;
import org.woolyprovision.engine.journal.RecordedStep;
import org.woolyprovision.engine.journal.Step;
import org.woolyprovision.engine.module.BoundCall;
import org.woolyprovision.engine.module.ModuleRegistry;
import org.woolyprovision.engine.module.Rereading;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.engine.report.ChangeReport;
import org.woolyprovision.engine.report.HostResult;
import org.woolyprovision.engine.report.Status;
import org.woolyprovision.engine.transport.UnreachableException;

/** Does one chore on its host, or in a dry run lays it over the host. No fault on a host gets past it. */
record ChoreRunner(ModuleRegistry modules, Manner manner, boolean dryRun) {
    private static final String UNDO = "undo: ";
    private static final int NOT_FOUND = 127;

    HostResult undo(Chore chore, Origin origin) {
        return guarded(chore, () -> {
            HostResult result = chore.first().step() instanceof Step.Ran ran
                    ? perform(
                            chore,
                            origin,
                            view -> reverse(ran),
                            chore.steps().get(0).ending() != RecordedStep.Ending.DONE || manner == Manner.FORCED)
                    : perform(
                            chore, origin, view -> PathUndo.plan(chore.steps(), view, manner == Manner.FORCED), false);
            if (!isTrouble(result)) {
                chore.journal().markUndone(chore.steps());
            }
            return result;
        });
    }

    private static Outcome reverse(Step.Ran ran) {
        String what = ran.description();
        Change.RunCommand undo = new Change.RunCommand(
                what.startsWith(UNDO) ? what.substring(UNDO.length()) : UNDO + what,
                ran.undo().orElseThrow(),
                Change.Effect.DECLARED);
        return Outcome.of(ran.redo().map(undo::undoneBy).orElse(undo));
    }

    HostResult repeat(Chore chore, Origin origin, Function<String, Optional<String>> variables) {
        Step.Followup followup = (Step.Followup) chore.first().step();
        Step.Call call = followup.call().orElseThrow();
        return guarded(chore, () -> {
            // A run that puts itself back has the variables that it recorded.
            BoundCall bound = manner == Manner.PUTTING_BACK
                    ? recall(chore)
                    : recall(chore).steered(variables);
            if (manner != Manner.PUTTING_BACK) {
                chore.session().note(origin, chore.visibility(), followup);
            }
            return perform(
                    chore,
                    origin,
                    view -> bound.afterRollback(view).withEnvironment(call.environment()),
                    call.mayFail() || manner == Manner.FORCED);
        });
    }

    HostResult ask(Chore chore, Rereading.Prospect prospect) {
        return guarded(chore, () -> {
            HostSession session = chore.session();
            return session.exclusively(() -> recall(chore).objection(session.view(), prospect))
                    .map(why -> result(chore, Status.DEFERRED, why))
                    .orElseGet(() -> result(chore, Status.OK, ""));
        });
    }

    private BoundCall recall(Chore chore) {
        Step.Call call = ((Step.Followup) chore.first().step()).call().orElseThrow();
        return modules.recall(
                call.module(), call.arguments(), chore.first().origin().source());
    }

    private HostResult perform(Chore chore, Origin origin, Function<HostView, Outcome> plan, boolean mayFail) {
        HostSession session = chore.session();
        return session.exclusively(() -> {
            Outcome outcome = plan.apply(session.view());
            Performed performed = session.perform(origin, outcome.changes(), chore.visibility(), !dryRun);
            Optional<RuntimeException> failure = performed.failure();
            if (failure.isPresent() && failure.get() instanceof UnreachableException lost) {
                throw lost;
            }
            Result result = failure.map(fault -> Result.OK.failing(String.valueOf(fault.getMessage())))
                    .orElseGet(() -> dryRun ? outcome.known() : outcome.conclude(performed.commands()));
            boolean changed =
                    performed.changes().stream().anyMatch(change -> change.action() != ChangeReport.Action.CHECK);
            Status status = switch (result.verdict()) {
                case OK -> changed ? Status.CHANGED : Status.OK;
                case DEFERRED -> Status.DEFERRED;
                case FAILED ->
                    (mayFail || isGone(chore, performed)) && failure.isEmpty() ? Status.IGNORED : Status.FAILED;
            };
            boolean commandFailed = status == Status.FAILED && failure.isEmpty() && manner == Manner.CAREFUL;
            String message = result.message()
                    + (commandFailed ? "\nMend that and roll back again, or go on past it with --force." : "");
            return result(chore, status, message, result.warnings(), performed.changes());
        });
    }

    /** A handler's program may have come with the run, and gone with its files. */
    private static boolean isGone(Chore chore, Performed performed) {
        return chore.first().step() instanceof Step.Followup
                && performed.commands().stream().anyMatch(command -> command.exitCode() == NOT_FOUND);
    }

    static boolean isTrouble(HostResult result) {
        return result.status() == Status.FAILED
                || result.status() == Status.UNREACHABLE
                || result.status() == Status.DEFERRED;
    }

    private static HostResult guarded(Chore chore, Supplier<HostResult> work) {
        try {
            return work.get();
        } catch (UnreachableException e) {
            return result(chore, Status.UNREACHABLE, String.valueOf(e.getMessage()));
        } catch (UnknownValueException e) {
            return result(chore, Status.DECIDED_AT_APPLY, "it lies in a folder that comes back first");
        } catch (TaskFailure | InputException e) {
            return result(chore, Status.FAILED, String.valueOf(e.getMessage()));
        }
    }

    private static HostResult result(Chore chore, Status status, String message) {
        return result(chore, status, message, List.of(), List.of());
    }

    private static HostResult result(
            Chore chore, Status status, String message, List<String> warnings, List<ChangeReport> changes) {
        String host = chore.first().host();
        if (chore.visibility() != Visibility.NOTHING || status == Status.UNREACHABLE) {
            return new HostResult(host, host, Optional.empty(), status, message, List.of(), warnings, changes);
        }
        String hidden = status == Status.FAILED
                ? "no_log hides why. If what the task wrote has been changed since, settle it by hand, or roll back with --force."
                : "";
        return new HostResult(host, host, Optional.empty(), status, hidden, List.of(), List.of(), changes);
    }
}
