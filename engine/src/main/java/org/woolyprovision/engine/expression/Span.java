package org.woolyprovision.engine.expression;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.diagnostic.SourceRange;

/** A stretch of a template, which gives its place to the errors that happen there. */
record Span(Source source, int start, int end) {

    SourceRange range() {
        return source.range(start, end);
    }

    Span to(Span last) {
        return new Span(source, start, last.end);
    }

    InputException error(String summary, String remedy) {
        return new InputException(Diagnostic.of(summary).withRemedy(remedy).at(range()));
    }

    /** Runs {@code step}; an error in it that has no place yet gets this one. */
    <T> T locate(Supplier<T> step) {
        try {
            return step.get();
        } catch (InputException | StackOverflowError | OutOfMemoryError e) {
            throw located(e);
        }
    }

    /** As {@link #locate}, for a value of the language. */
    @Nullable
    Object evaluate(Step step) {
        try {
            Object value = step.run();
            return value instanceof Undefined undefined ? undefined.at(this) : value;
        } catch (InputException | StackOverflowError | OutOfMemoryError e) {
            throw located(e);
        }
    }

    private InputException located(Throwable thrown) {
        if (thrown instanceof OutOfMemoryError) {
            return located(Limits.outOfMemory());
        }
        if (!(thrown instanceof InputException problem)) {
            return error("this is nested too deeply", "simplify it, and check that no value contains itself");
        }
        if (problem.diagnostics().stream().allMatch(each -> each.source().isPresent())) {
            return problem;
        }
        if (problem instanceof UndefinedException undefined) {
            return undefined.orAt(range());
        }
        return new InputException(
                problem.diagnostics().stream().map(each -> each.orAt(range())).toList());
    }

    interface Step {
        @Nullable
        Object run();
    }
}
