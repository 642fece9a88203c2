package org.woolyprovision.engine.template;

import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.expression.Lookups;
import org.woolyprovision.engine.expression.Scope;

/** A task's variables, and the default that Ansible gives {@code ansible_managed} in a template file. */
record TemplateScope(Scope task) implements Scope {
    private static final String MANAGED = "ansible_managed";

    @Override
    public boolean has(String name) {
        return name.equals(MANAGED) || task.has(name);
    }

    @Override
    public @Nullable Object get(String name) {
        return name.equals(MANAGED) && !task.has(name) ? "Ansible managed" : task.get(name);
    }

    @Override
    public Set<String> names() {
        return task.names();
    }

    @Override
    public Lookups lookups() {
        return task.lookups();
    }
}
