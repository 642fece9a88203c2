package org.woolyprovision.engine.report;

import java.util.List;
import java.util.Optional;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.secret.Secrets;

/**
 * One task, or one item of its loop, on one host.
 *
 * @param target the host that was worked on: {@code host}, unless the task was delegated
 * @param item the loop item's label
 * @param diagnostics not empty when the cause of a failure is the user's input
 * @param changes in a real run, only those that were made
 */
public record HostResult(
        String host,
        String target,
        Optional<String> item,
        Status status,
        String message,
        List<Diagnostic> diagnostics,
        List<String> warnings,
        List<ChangeReport> changes) {

    public HostResult {
        item = item.map(Secrets::mask);
        message = Secrets.mask(message);
        warnings = Secrets.mask(warnings);
    }

    public HostResult withStatus(Status other) {
        return new HostResult(host, target, item, other, message, diagnostics, warnings, changes);
    }
}
