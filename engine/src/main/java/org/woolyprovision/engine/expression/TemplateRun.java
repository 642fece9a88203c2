package org.woolyprovision.engine.expression;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.InputException;

/** One run of a template and of those that it extends: their blocks, from the child's to the base's. */
final class TemplateRun {
    record Block(String name, List<Statement> body, boolean scoped, boolean required) {}

    private final Context top;
    private final Output output;
    private final Map<String, List<Block>> blocks = new HashMap<>();
    private final Internal.Namespace self = new Internal.Namespace();
    private @Nullable Template parent;

    TemplateRun(Context top, Output output) {
        this.top = top;
        this.output = output;
    }

    void run(Template template) {
        for (Block block : template.blocks()) {
            blocks.computeIfAbsent(block.name(), name -> new ArrayList<>()).add(block);
            self.put(block.name(), routine(block.name(), 0, top));
            top.set("self", self);
        }
        if (template.changesValues()) {
            top.evaluation().startDrafting();
        }
        Statement.runAll(template.body(), top, output);
        Template base = parent;
        if (base != null) {
            parent = null;
            top.evaluation().nested(() -> {
                run(base);
                return null;
            });
        }
    }

    void extend(Template base) {
        if (parent != null) {
            throw new InputException("this template extends another one already", "keep one \"extends\"");
        }
        parent = base;
    }

    /** Whether what is printed to {@code target} counts: after {@code extends}, only the base lays out the page. */
    boolean shows(Output target) {
        return parent == null || target != output;
    }

    void print(Block place, Context context, Output target) {
        if (place.required() && versions(place.name()).size() == 1) {
            throw new InputException(
                    "the block \"" + place.name() + "\" is required",
                    "define it in the template that extends this one");
        }
        print(place.name(), 0, place.scoped() ? context : top, target);
    }

    private void print(String name, int level, Context around, Output target) {
        if (level == versions(name).size()) {
            throw new InputException("no base template has the block \"" + name + "\"", "remove \"super()\"");
        }
        Context inner = around.inner();
        inner.set("super", routine(name, level + 1, around));
        top.evaluation().nested(() -> {
            Statement.runAll(versions(name).get(level).body(), inner, target);
            return null;
        });
    }

    private Routine routine(String name, int level, Context around) {
        return (positional, named) ->
                Statement.capture(List.of((context, target) -> print(name, level, context, target)), around);
    }

    private List<Block> versions(String name) {
        return blocks.getOrDefault(name, List.of());
    }
}
