package org.woolyprovision.engine.playbook;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Scope;

/**
 * What an include brings in. It is read when a host reaches it if its name is a template, if it leads back to itself,
 * or if it was missing at load.
 *
 * @param known present if it was read at load
 * @param chooser fills in the arguments for a host, and gives what reads the files; both throw {@code InputException}
 * @param candidates the files that a template looks likely to name
 * @param warnings the faults of other such files, which matter only if a host is led to them
 */
public record Inclusion(
        Optional<Included> known,
        Function<Scope, Supplier<Included>> chooser,
        List<Included> candidates,
        List<String> warnings) {

    public static Inclusion of(Included known) {
        return new Inclusion(Optional.of(known), scope -> () -> known, List.of(), List.of());
    }

    /** The file or role is not there, as against being faulty. */
    public static final class MissingException extends InputException {
        public MissingException(List<Diagnostic> diagnostics) {
            super(diagnostics);
        }
    }
}
