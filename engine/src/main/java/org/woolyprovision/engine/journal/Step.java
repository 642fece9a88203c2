package org.woolyprovision.engine.journal;

import java.util.Map;
import java.util.Optional;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.HostPath;

/** What a journal entry is about. */
public sealed interface Step {
    /**
     * A change to what is at an absolute path with no link in its folders.
     *
     * @param saved whether the journal holds a copy of what was there, with all its attributes
     */
    record OnPath(HostPath path, PathState before, PathState after, boolean saved) implements Step {}

    /**
     * A command. For a secret one, neither its description nor its undo is kept.
     *
     * @param redo the command itself, where it has an undo and holds nothing that the undo does not
     */
    record Ran(String description, Optional<Command> undo, Optional<Command> redo) implements Step {}

    /**
     * No change, but a restart or reload that a rollback has to repeat once the play's files are back.
     *
     * @param handler the name under which it is owed; empty for a task
     * @param order its place among the play's handlers, or else its tasks
     * @param target the host that it works on
     * @param call kept only in the journal of {@code target}, so that no host can make another run anything
     */
    record Followup(Optional<String> handler, int order, String target, String item, Optional<Call> call)
            implements Step {}

    /**
     * No change, but a guard that the host was under, and that a rollback has to take too.
     *
     * @param settings what the names of the variables that steer it start with
     * @param reversed whether the run was itself a rollback of what {@code call} guarded
     */
    record Guarded(Call call, String settings, boolean reversed) implements Step {}

    /**
     * A module with its finished arguments.
     *
     * @param arguments a JSON object
     * @param mayFail whether the playbook overlooked its failure, or judged that in its own way
     */
    record Call(String module, String arguments, Map<String, String> environment, boolean mayFail) {}
}
