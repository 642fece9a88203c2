package org.woolyprovision.engine.diagnostic;

import java.util.List;
import java.util.stream.Collectors;

/** The user's playbook, inventory, variables or flags are wrong. Carries every problem that was found. */
public class InputException extends RuntimeException {
    private final List<Diagnostic> diagnostics;

    public InputException(List<Diagnostic> diagnostics) {
        super(diagnostics.stream().map(Diagnostic::toString).collect(Collectors.joining("\n")));
        this.diagnostics = List.copyOf(diagnostics);
    }

    public InputException(Diagnostic diagnostic) {
        this(List.of(diagnostic));
    }

    public InputException(String summary, String remedy) {
        this(Diagnostic.of(summary).withRemedy(remedy));
    }

    public List<Diagnostic> diagnostics() {
        return diagnostics;
    }
}
