package org.woolyprovision.engine.drift;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Note;
import org.woolyprovision.engine.report.ChangeReport;
import org.woolyprovision.engine.report.ChangeReport.Action;
import org.woolyprovision.engine.report.HostResult;
import org.woolyprovision.engine.report.Status;
import org.woolyprovision.engine.report.TaskReport;

/**
 * The rules that give one result its causes and severities.
 *
 * @param name the task's, without its role
 */
record FindingRules(TaskReport task, String name, HostResult result, SeenCall call) {

    List<DraftFinding> all() {
        List<DraftFinding> signs = new ArrayList<>();
        if (!call.ignored()) {
            Stream.concat(call.faults().stream().map(this::ofFault), differences().stream())
                    .map(sign -> call.severity().map(sign::rated).orElse(sign))
                    .forEach(signs::add);
            notChecked().ifPresent(signs::add);
        }
        if (result.status() == Status.UNREACHABLE) {
            signs.add(new DraftFinding(result.target(), "connection", Cause.UNREACHABLE, Severity.HIGH, reason()));
        } else if (result.status() == Status.FAILED) {
            List<String> where =
                    List.of(task.source().file() + ":" + task.source().line());
            signs.add(new DraftFinding(
                    result.target(), label(), Cause.ERROR, Severity.HIGH, reason(), where, "", PathHistory.NONE));
        }
        return signs;
    }

    private boolean followsFromAnother() {
        return task.handler() && !call.leftOver();
    }

    private List<DraftFinding> differences() {
        List<ChangeReport> changes = result.changes().stream()
                .filter(change -> change.action() != Action.CHECK)
                // changed_when can vouch that a command changes nothing, but not that a file is as it should be.
                .filter(change -> result.status() == Status.CHANGED
                        || (result.status() == Status.OK && change.action() != Action.RUN))
                .toList();
        if (followsFromAnother()) {
            // A restart is a mere consequence. A start can be undone, so it mends a state, which the tasks after this
            // handler will no longer see.
            return changes.stream()
                    .filter(change -> call.commandOf(change)
                            .flatMap(Change.RunCommand::undo)
                            .isPresent())
                    .map(this::ofCommand)
                    .toList();
        }
        if (result.status() == Status.DEFERRED) {
            return List.of(ofTask(Cause.DEFERRED, Severity.MEDIUM, reason()));
        }
        boolean changed = result.status() == Status.CHANGED;
        if (call.leftOver()) {
            return changed || !call.owes().isEmpty()
                    ? List.of(ofTask(Cause.OWED, Severity.MEDIUM, "an earlier run left this handler undone"))
                    : List.of();
        }
        if (!changes.isEmpty()) {
            return changes.stream()
                    .map(change -> change.action() == Action.RUN ? ofCommand(change) : ofPath(change))
                    .toList();
        }
        if (!call.owes().isEmpty()) {
            String handlers = call.secret() ? Watcher.HIDDEN : String.join(", ", call.owes());
            return List.of(ofTask(Cause.RUNNING_STATE, Severity.MEDIUM, "apply would run the handler " + handlers));
        }
        return changed ? List.of(ofTask(Cause.NOT_APPLIED, Severity.MEDIUM, "the task reports a change")) : List.of();
    }

    private Optional<DraftFinding> notChecked() {
        boolean unknown = switch (result.status()) {
            case NOT_CHECKED, DECIDED_AT_APPLY -> !followsFromAnother();
            // The rest of its block was left out.
            case RESCUED -> call.faults().isEmpty();
            // Only where the module was never reached, as on an unreachable host. Others are probes that may fail.
            case IGNORED -> call.equals(SeenCall.NONE);
            default -> false;
        };
        if (!unknown) {
            return Optional.empty();
        }
        String why = result.status() == Status.NOT_CHECKED ? "a command without creates or removes" : reason();
        return Optional.of(ofTask(Cause.NOT_CHECKED, Severity.INFO, why));
    }

    private DraftFinding ofFault(Note.Fault fault) {
        return new DraftFinding(
                fault.host().orElse(result.target()),
                call.secret() ? hiddenSubject() : fault.subject(),
                fault.mendable() ? Cause.RUNNING_STATE : Cause.FAILED_CHECK,
                Severity.HIGH,
                fault.message());
    }

    private DraftFinding ofCommand(ChangeReport change) {
        // A command that installs something declares no state, or names the paths that it makes.
        boolean running = call.commandOf(change)
                .filter(command -> command.effect() == Change.Effect.DECLARED
                        && command.touches().isEmpty())
                .isPresent();
        return running
                ? ofChange(change, Cause.RUNNING_STATE, Severity.HIGH, "apply would do this", PathHistory.NONE)
                : ofChange(change, Cause.NOT_APPLIED, Severity.MEDIUM, "apply would do this", PathHistory.NONE);
    }

    private DraftFinding ofPath(ChangeReport change) {
        PathHistory history = call.historyOf(change);
        boolean missing = change.action() == Action.CREATE || change.action() == Action.MAKE_DIRECTORY;
        boolean cosmetic = change.action() == Action.UPDATE
                && change.details().stream()
                        .allMatch(
                                detail -> detail.startsWith("through a link") || detail.equals(ChangeReport.BACKED_UP))
                && Cosmetic.isAllOf(change.diff(), change.subject());
        Severity usual = cosmetic ? Severity.LOW : Severity.MEDIUM;
        if (history.touched()) {
            return missing
                    ? ofChange(change, Cause.CHANGED_ON_HOST, Severity.HIGH, "removed since we wrote it", history)
                    : ofChange(change, Cause.CHANGED_ON_HOST, usual, what(change) + " since we wrote it", history);
        }
        String message = history.writtenAt().isPresent()
                ? "as we left it, and the playbook has changed since"
                : (missing ? "missing" : "differs from the playbook") + ", and no run has written it";
        return ofChange(change, Cause.NOT_APPLIED, usual, message, history);
    }

    private static String what(ChangeReport change) {
        return switch (change.action()) {
            case SET_ATTRIBUTES -> "given other attributes";
            case REMOVE -> "put back";
            case LINK -> "replaced or removed";
            default -> "edited";
        };
    }

    private DraftFinding ofChange(
            ChangeReport change, Cause cause, Severity severity, String message, PathHistory history) {
        List<String> details = new ArrayList<>(change.details());
        if (change.action() == Action.REMOVE) {
            details.add("apply would remove it");
        }
        if (change.provisional()) {
            details.add("provisional: it comes after a command with unknown effects");
        }
        String subject = call.secret() ? hiddenSubject() : change.subject();
        return new DraftFinding(result.target(), subject, cause, severity, message, details, change.diff(), history);
    }

    private DraftFinding ofTask(Cause cause, Severity severity, String message) {
        return new DraftFinding(result.target(), label(), cause, severity, message);
    }

    private String hiddenSubject() {
        return name + " " + Watcher.HIDDEN;
    }

    private String label() {
        return name + result.item().map(item -> " [" + item + "]").orElse("");
    }

    private String reason() {
        return result.diagnostics().isEmpty()
                ? result.message()
                : result.diagnostics().stream().map(Diagnostic::toString).collect(Collectors.joining("\n"));
    }
}
