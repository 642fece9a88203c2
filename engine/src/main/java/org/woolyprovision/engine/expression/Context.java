package org.woolyprovision.engine.expression;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The state of one evaluation: the template's own variables, in front of the caller's. */
final class Context {
    private final Scope scope;
    private final @Nullable Context outer;
    private final Context root;
    private final Map<String, Object> locals = new HashMap<>();
    private long iterations;

    private Context(Scope scope, @Nullable Context outer) {
        this.scope = scope;
        this.outer = outer;
        this.root = outer == null ? this : outer.root;
    }

    static Context of(Scope scope) {
        return new Context(scope, null);
    }

    /** A context whose variables are gone when its block ends. */
    Context inner() {
        return new Context(scope, this);
    }

    Scope scope() {
        return scope;
    }

    void set(String name, @Nullable Object value) {
        locals.put(name, value);
    }

    @Nullable
    Object get(String name) {
        for (Context context = this; context != null; context = context.outer) {
            if (context.locals.containsKey(name)) {
                return context.locals.get(name);
            }
        }
        try {
            if (scope.has(name)) {
                return scope.get(name);
            }
        } catch (UndefinedException e) {
            return Undefined.of(() -> e);
        }
        return name.equals("omit") ? Values.OMIT : Undefined.of(() -> UndefinedException.variable(name, names()));
    }

    void countIterations(int more) {
        root.iterations += more;
        Limits.checkIterations(root.iterations);
    }

    private Set<String> names() {
        Set<String> names = new HashSet<>(outer == null ? scope.names() : outer.names());
        names.addAll(locals.keySet());
        return names;
    }
}
