package org.woolyprovision.engine.expression;

import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** What {@code include}, {@code import} or {@code extends} names: one template, or a list to take the first of. */
record TemplateName(Node names, Syntax syntax, Span span) {
    Optional<Template> find(Context context) {
        return span.locate(() -> candidates(context).stream()
                .flatMap(name -> context.evaluation().includes().find(name, syntax).stream())
                .findFirst());
    }

    Template require(Context context) {
        return find(context)
                .orElseThrow(() -> span.error(
                        "cannot find the template " + String.join(" or ", candidates(context)),
                        "give its path below a \"templates\" folder, or below this template's folder, without \"..\""));
    }

    /** Runs {@code template}, and gives its top level. */
    Context run(Template template, Context context, boolean withContext, Output output) {
        Context top = withContext ? context.inner() : context.detached();
        span.evaluate(() -> context.evaluation().nested(() -> {
            template.run(top, output);
            return null;
        }));
        return top;
    }

    private List<String> candidates(Context context) {
        Object value = names.value(context);
        List<?> all = value instanceof List<?> list ? list : Collections.singletonList(value);
        return all.stream()
                .filter(name -> !(name instanceof Undefined))
                .map(name -> Types.string(name, "a template's name"))
                .toList();
    }
}
