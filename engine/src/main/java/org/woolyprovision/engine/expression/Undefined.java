package org.woolyprovision.engine.expression;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.Diagnostic;

/**
 * Stands for something that does not exist. It passes through attributes, filters and variables, so that a later
 * {@code default} can replace it, and fails when anything looks at it.
 */
final class Undefined {
    private final Supplier<UndefinedException> problem;
    private final boolean blank;

    private Undefined(Supplier<UndefinedException> problem, boolean blank) {
        this.problem = problem;
        this.blank = blank;
    }

    /** The message is only worked out if it is needed: looking for a near name is slow. */
    static Undefined of(Supplier<UndefinedException> problem) {
        return new Undefined(problem, false);
    }

    static Undefined because(String summary, String remedy) {
        return of(() -> new UndefinedException(Diagnostic.of(summary).withRemedy(remedy)));
    }

    /** The value of {@code a if b} when b is false, which is false, empty and prints as nothing, and which {@code default} leaves alone. */
    static Undefined missingElse(Span span) {
        return new Undefined(
                because("this \"if\" is false and has no \"else\"", "add \"else VALUE\"")
                        .at(span)
                        .problem,
                true);
    }

    static @Nullable Object require(@Nullable Object value) {
        if (value instanceof Undefined undefined) {
            throw undefined.exception();
        }
        return value;
    }

    static boolean isBlank(@Nullable Object value) {
        return value instanceof Undefined undefined && undefined.blank;
    }

    /** As {@link #require}, for a value that is about to be printed. */
    static @Nullable Object printable(@Nullable Object value) {
        return isBlank(value) ? "" : require(value);
    }

    Undefined at(Span span) {
        return new Undefined(() -> exception().orAt(span.range()), blank);
    }

    UndefinedException exception() {
        return problem.get();
    }
}
