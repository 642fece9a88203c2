package org.woolyprovision.engine.drift;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Note;
import org.woolyprovision.engine.report.ChangeReport;

/**
 * What was seen of one call of a module that its report does not say. Under {@code no_log} it holds secrets.
 *
 * @param leftOver whether it is a handler that an earlier run left owed
 * @param severity what the playbook sets, in place of the rules
 * @param ignored whether the playbook wants no finding from it
 * @param paths by the subject that the report has for the change; so too {@code commands}
 * @param owes the handlers that it asks for by name
 */
record SeenCall(
        Optional<String> item,
        boolean secret,
        boolean leftOver,
        Optional<Severity> severity,
        boolean ignored,
        Map<String, PathHistory> paths,
        Map<String, Change.RunCommand> commands,
        List<Note.Fault> faults,
        List<String> owes) {

    /** Stands in where a task ended before its module was called. */
    static final SeenCall NONE = new SeenCall(
            Optional.empty(), false, false, Optional.empty(), false, Map.of(), Map.of(), List.of(), List.of());

    PathHistory historyOf(ChangeReport change) {
        return find(paths, change).orElse(PathHistory.NONE);
    }

    Optional<Change.RunCommand> commandOf(ChangeReport change) {
        return find(commands, change);
    }

    /** A hidden subject cannot be looked up, so the call's first stands for all. */
    private <T> Optional<T> find(Map<String, T> bySubject, ChangeReport change) {
        return secret ? bySubject.values().stream().findFirst() : Optional.ofNullable(bySubject.get(change.subject()));
    }
}
