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
record UndoRunner(ModuleRegistry modules, UndoMode mode, boolean dryRun) {
    private static final String UNDO = "undo: ";
    private static final int NOT_FOUND = 127;

    HostResult undo(UndoStep undoStep, Origin origin) {
        return guarded(undoStep, () -> {
            HostResult result = undoStep.first().step() instanceof Step.Ran ran
                    ? perform(
                            undoStep,
                            origin,
                            view -> reverse(ran),
                            undoStep.steps().get(0).ending() != RecordedStep.Ending.DONE || mode == UndoMode.FORCED)
                    : perform(
                            undoStep,
                            origin,
                            view -> PathUndo.plan(undoStep.steps(), view, mode == UndoMode.FORCED),
                            false);
            if (!isTrouble(result)) {
                undoStep.journal().markUndone(undoStep.steps());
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

    HostResult repeat(UndoStep undoStep, Origin origin, Function<String, Optional<String>> variables) {
        Step.Followup followup = (Step.Followup) undoStep.first().step();
        Step.Call call = followup.call().orElseThrow();
        return guarded(undoStep, () -> {
            // A run that puts itself back has the variables that it recorded.
            BoundCall bound = mode == UndoMode.PUTTING_BACK
                    ? recall(undoStep)
                    : recall(undoStep).steered(variables);
            if (mode != UndoMode.PUTTING_BACK) {
                undoStep.session().note(origin, undoStep.visibility(), followup);
            }
            return perform(
                    undoStep,
                    origin,
                    view -> bound.afterRollback(view).withEnvironment(call.environment()),
                    call.mayFail() || mode == UndoMode.FORCED);
        });
    }

    HostResult ask(UndoStep undoStep, Rereading.Prospect prospect) {
        return guarded(undoStep, () -> {
            HostSession session = undoStep.session();
            return session.exclusively(() -> recall(undoStep).objection(session.view(), prospect))
                    .map(why -> result(undoStep, Status.DEFERRED, why))
                    .orElseGet(() -> result(undoStep, Status.OK, ""));
        });
    }

    private BoundCall recall(UndoStep undoStep) {
        Step.Call call = ((Step.Followup) undoStep.first().step()).call().orElseThrow();
        return modules.recall(
                call.module(), call.arguments(), undoStep.first().origin().source());
    }

    private HostResult perform(UndoStep undoStep, Origin origin, Function<HostView, Outcome> plan, boolean mayFail) {
        HostSession session = undoStep.session();
        return session.exclusively(() -> {
            Outcome outcome = plan.apply(session.view());
            Performed performed = session.perform(origin, outcome.changes(), undoStep.visibility(), !dryRun);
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
                    (mayFail || isGone(undoStep, performed)) && failure.isEmpty() ? Status.IGNORED : Status.FAILED;
            };
            boolean commandFailed = status == Status.FAILED && failure.isEmpty() && mode == UndoMode.CAREFUL;
            String message = result.message()
                    + (commandFailed ? "\nMend that and roll back again, or go on past it with --force." : "");
            return result(undoStep, status, message, result.warnings(), performed.changes());
        });
    }

    /** A handler's program may have come with the run, and gone with its files. */
    private static boolean isGone(UndoStep undoStep, Performed performed) {
        return undoStep.first().step() instanceof Step.Followup
                && performed.commands().stream().anyMatch(command -> command.exitCode() == NOT_FOUND);
    }

    static boolean isTrouble(HostResult result) {
        return result.status() == Status.FAILED
                || result.status() == Status.UNREACHABLE
                || result.status() == Status.DEFERRED;
    }

    private static HostResult guarded(UndoStep undoStep, Supplier<HostResult> work) {
        try {
            return work.get();
        } catch (UnreachableException e) {
            return result(undoStep, Status.UNREACHABLE, String.valueOf(e.getMessage()));
        } catch (UnknownValueException e) {
            return result(undoStep, Status.DECIDED_AT_APPLY, "it lies in a folder that comes back first");
        } catch (TaskFailure | InputException e) {
            return result(undoStep, Status.FAILED, String.valueOf(e.getMessage()));
        }
    }

    private static HostResult result(UndoStep undoStep, Status status, String message) {
        return result(undoStep, status, message, List.of(), List.of());
    }

    private static HostResult result(
            UndoStep undoStep, Status status, String message, List<String> warnings, List<ChangeReport> changes) {
        String host = undoStep.first().host();
        if (undoStep.visibility() != Visibility.NOTHING || status == Status.UNREACHABLE) {
            return new HostResult(host, host, Optional.empty(), status, message, List.of(), warnings, changes);
        }
        String hidden = status == Status.FAILED
                ? "no_log hides why. If what the task wrote has been changed since, settle it by hand, or roll back with --force."
                : "";
        return new HostResult(host, host, Optional.empty(), status, hidden, List.of(), List.of(), changes);
    }
}
