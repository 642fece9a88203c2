package org.woolyprovision.engine.expression;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the templates and macros of one evaluation share. */
final class Evaluation {
    private final Scope scope;
    private final Includes includes;
    private final Map<String, @Nullable Object> drafts = new HashMap<>();
    private boolean drafting;
    private long iterations;
    private int depth;

    Evaluation(Scope scope, Includes includes) {
        this.scope = scope;
        this.includes = includes;
    }

    Scope scope() {
        return scope;
    }

    Includes includes() {
        return includes;
    }

    /** From now on, variables are copied when they are read, since the template may change them. */
    void startDrafting() {
        drafting = true;
    }

    @Nullable
    Object variable(String name) {
        if (!drafting) {
            return scope.getKeepingOmitted(name);
        } else if (!drafts.containsKey(name)) {
            drafts.put(name, Draft.of(scope.getKeepingOmitted(name)));
        }
        return drafts.get(name);
    }

    /** What a filter or method gave, in a form that the template may change if it is one that changes values. */
    @Nullable
    Object adopt(@Nullable Object value) {
        return drafting ? Draft.of(value) : value;
    }

    void countIterations(int more) {
        iterations += more;
        Limits.checkIterations(iterations);
    }

    /** Runs a macro, a block or another template. */
    @Nullable
    Object nested(Span.Step step) {
        countIterations(1);
        try {
            Limits.checkDepth(++depth);
            return step.run();
        } finally {
            depth--;
        }
    }
}
