package org.woolyprovision.engine.run;

import java.util.Optional;
import java.util.function.Function;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.host.Visibility;
import org.woolyprovision.engine.journal.LastWrite;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.playbook.Task;

/**
 * What one call of a module asks for, also where that is nothing. Unlike a report, it holds secrets. Its views may be
 * used only while it is being inspected.
 *
 * @param taskNumber the task's index in the run's report
 * @param name the task's, as the report has it
 * @param target the host that is worked on: {@code host}, unless the task is delegated
 * @param leftOver whether this is a handler that an earlier run left owed
 * @param outcome its commands have the task's {@code environment}
 * @param view the target as the module saw it
 * @param lastWrite for a path with no link in its folders, the last change that the target's journal has of it
 */
public record Proposal(
        int taskNumber,
        Task task,
        String name,
        String host,
        String target,
        Optional<String> item,
        boolean leftOver,
        Visibility visibility,
        Scope variables,
        Outcome outcome,
        HostView view,
        Function<HostPath, Optional<LastWrite>> lastWrite) {}
