package org.woolyprovision.engine.expression;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A template's own variables at one place in it, in front of the caller's. */
final class Context {
    private final Evaluation evaluation;
    private final @Nullable Context outer;
    private final boolean seesVariables;
    private final Map<String, Object> locals = new LinkedHashMap<>();
    private @Nullable TemplateRun page;

    private Context(Evaluation evaluation, @Nullable Context outer, boolean seesVariables) {
        this.evaluation = evaluation;
        this.outer = outer;
        this.seesVariables = seesVariables;
        this.page = outer == null ? null : outer.page;
    }

    static Context of(Scope scope, Includes includes) {
        return new Context(new Evaluation(scope, includes), null, true);
    }

    /** A context whose variables are gone when its block ends. */
    Context inner() {
        return new Context(evaluation, this, seesVariables);
    }

    /** For a template that is used "without context": it sees no variables at all. */
    Context detached() {
        return new Context(evaluation, null, false);
    }

    Evaluation evaluation() {
        return evaluation;
    }

    /** Makes this the top level of a template. */
    void open(TemplateRun opened) {
        page = opened;
    }

    TemplateRun page() {
        return Objects.requireNonNull(page, "only templates have statements");
    }

    Scope scope() {
        return evaluation.scope();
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
            if (evaluation.scope().has(name)) {
                return seesVariables
                        ? evaluation.variable(name)
                        : Undefined.because(
                                "undefined variable \"" + name + "\": this template is used without context",
                                "end its \"import\" or \"include\" with \"with context\"");
            }
        } catch (UndefinedException e) {
            return Undefined.of(() -> e);
        }
        return name.equals("omit") ? Values.OMIT : Undefined.of(() -> UndefinedException.variable(name, names()));
    }

    /** The macro or other callable value that the template gave this name, if any. */
    @Nullable
    Routine routine(String name) {
        if (locals.containsKey(name)) {
            return locals.get(name) instanceof Routine routine ? routine : null;
        }
        return outer == null ? null : outer.routine(name);
    }

    /** What an import of the template with this top level gives. */
    Internal.Namespace exports() {
        Internal.Namespace exports = new Internal.Namespace();
        exports.putAll(locals);
        exports.keySet().removeIf(name -> name.startsWith("_"));
        return exports;
    }

    private Set<String> names() {
        Set<String> names = new HashSet<>(outer == null ? evaluation.scope().names() : outer.names());
        names.addAll(locals.keySet());
        return names;
    }
}
