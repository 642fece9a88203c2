package org.woolyprovision.engine.host;

import java.util.List;
import java.util.Optional;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.report.ChangeReport;

/**
 * What came of one task's changes.
 *
 * @param changes those that were made, or in a dry run would be; a command that ran and failed is among them
 * @param commands the results of the commands that ran; only the last can have failed
 * @param failure the {@code TaskFailure} or {@code UnreachableException} that stopped the rest
 */
public record Performed(List<ChangeReport> changes, List<CommandResult> commands, Optional<RuntimeException> failure) {

    public Performed {
        changes = List.copyOf(changes);
        commands = List.copyOf(commands);
    }
}
