package org.woolyprovision.engine.run;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.report.Status;
import org.woolyprovision.engine.variables.Learned;

/** What came of one step on one host. {@code learned} holds the variables that it set, and {@code delegated} says whose they are if not its own host's. */
record StepOutcome(
        List<Attempt> attempts,
        Learned learned,
        Map<String, @Nullable Object> registered,
        Optional<DelegatedFacts> delegated) {
    StepOutcome(List<Attempt> attempts, Learned learned, Map<String, @Nullable Object> registered) {
        this(attempts, learned, registered, Optional.empty());
    }

    static StepOutcome of(Optional<Attempt> fault) {
        return new StepOutcome(
                fault.stream().toList(),
                new Learned(),
                fault.isPresent() ? fault.get().registered() : Map.of());
    }

    StepOutcome plus(Attempt attempt) {
        List<Attempt> all = Stream.concat(attempts.stream(), Stream.of(attempt)).toList();
        return new StepOutcome(
                all,
                learned,
                attempt.result().status() == Status.FAILED ? attempt.registered() : registered,
                delegated);
    }

    boolean has(Status status) {
        return attempts.stream().anyMatch(attempt -> attempt.result().status() == status);
    }

    /** Whether {@code failed} or {@code unreachable} holds for any attempt, even where that is ignored. */
    boolean says(String flag) {
        return attempts.stream().anyMatch(attempt -> attempt.says(flag));
    }

    boolean blamesInput() {
        return attempts.stream()
                .map(Attempt::result)
                .anyMatch(result -> result.status() == Status.FAILED
                        && !result.diagnostics().isEmpty());
    }
}
