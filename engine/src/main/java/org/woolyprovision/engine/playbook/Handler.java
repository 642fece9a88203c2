package org.woolyprovision.engine.playbook;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.expression.Template;

/**
 * A task, an {@code include_tasks} or a {@code meta} step that runs when it is notified or owed.
 *
 * @param label its raw name; a template answers to nothing until it is filled in
 * @param listen its topics
 * @param group the same for handlers that are written in one row
 * @param dormant whether it belongs to an include that no host has reached
 * @param loopVariables of the includes that brought it
 */
public record Handler(
        Optional<Object> label,
        List<String> listen,
        Step step,
        String group,
        boolean dormant,
        Map<String, @Nullable Object> loopVariables) {

    /** For a handler with no name, its first topic. */
    public String name() {
        return label.map(Object::toString).orElseGet(() -> listen.get(0));
    }

    /** The name under which a host owes this handler: {@code role : name} inside a role. */
    public String qualifiedName() {
        return keywords().role().map(role -> role.name() + " : " + name()).orElse(name());
    }

    /** All that a notification may call it, apart from its topics. */
    public List<String> names() {
        if (label.filter(String.class::isInstance).isEmpty()) {
            return List.of();
        }
        return keywords()
                .role()
                .map(role -> List.of(name(), qualifiedName(), role.shortName() + " : " + name()))
                .orElse(List.of(name()));
    }

    public boolean hasTemplatedName() {
        return label.filter(Template.class::isInstance).isPresent();
    }

    public Keywords keywords() {
        if (step instanceof Task task) {
            return task.keywords();
        }
        return step instanceof Include include ? include.keywords() : ((Meta) step).keywords();
    }

    public SourceRange source() {
        if (step instanceof Task task) {
            return task.source();
        }
        return step instanceof Include include ? include.source() : ((Meta) step).source();
    }

    public Handler asDormant() {
        return new Handler(label, listen, step, group, true, loopVariables);
    }
}
