package org.woolyprovision.engine.expression;

import java.util.Collection;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.diagnostic.SourceRange;

/** A template needs a variable, key or item that does not exist. {@code default} and {@code is defined} catch it. */
public final class UndefinedException extends InputException {

    public UndefinedException(Diagnostic diagnostic) {
        super(diagnostic);
    }

    /** For a variable that is not among {@code known}. */
    public static UndefinedException variable(String name, Collection<String> known) {
        return new UndefinedException(Diagnostic.of("undefined variable \"" + name + "\"")
                .suggesting(
                        name,
                        known,
                        "define it in group_vars, host_vars or the play's vars, or pass -e " + name + "=VALUE"));
    }

    /** The same problem, with a place unless it has one already. */
    public UndefinedException orAt(SourceRange range) {
        return new UndefinedException(diagnostics().get(0).orAt(range));
    }
}
