package org.woolyprovision.engine.diagnostic;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Collects problems, so that the user sees all of them at once. */
public final class Diagnostics {
    private final Set<Diagnostic> found = new LinkedHashSet<>();

    public void add(Diagnostic diagnostic) {
        found.add(diagnostic);
    }

    /** Runs one step of loading; its problems are kept, and loading goes on without its result. */
    public <T> Optional<T> attempt(Supplier<T> step) {
        try {
            return Optional.ofNullable(step.get());
        } catch (InputException e) {
            found.addAll(e.diagnostics());
            return Optional.empty();
        }
    }

    /** As {@link #attempt}, for a step that has no result. */
    public void check(Runnable step) {
        attempt(() -> {
            step.run();
            return step;
        });
    }

    public void throwIfAny() {
        if (!found.isEmpty()) {
            throw new InputException(List.copyOf(found));
        }
    }
}
