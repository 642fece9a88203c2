package org.woolyprovision.engine.run;

import java.util.Optional;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.report.HostResult;
import org.woolyprovision.engine.report.Status;

/** Takes out of a result all that {@code no_log} forbids showing. */
final class Secrecy {
    static final String HIDDEN = "(hidden by no_log)";

    private Secrecy() {}

    static HostResult hide(HostResult result) {
        boolean ownWords =
                result.status() == Status.UNREACHABLE || result.message().isEmpty();
        return new HostResult(
                result.host(),
                result.target(),
                result.item().map(label -> HIDDEN),
                result.status(),
                ownWords ? result.message() : HIDDEN,
                result.diagnostics().stream().map(Secrecy::hide).toList(),
                result.warnings().stream().map(warning -> HIDDEN).distinct().toList(),
                result.changes());
    }

    private static Diagnostic hide(Diagnostic diagnostic) {
        return new Diagnostic(
                "this task has a wrong argument or an undefined variable " + HIDDEN,
                diagnostic.source().map(SourceRange::withoutText),
                Optional.of("to see the cause, run \"validate\" with no_log taken off this task"));
    }
}
