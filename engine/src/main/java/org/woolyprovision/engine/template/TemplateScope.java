package org.woolyprovision.engine.template;

import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Lookups;
import org.woolyprovision.engine.expression.Moment;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.expression.Values;
import org.woolyprovision.engine.local.LocalUser;

/** A task's variables, and those that Ansible adds in a template file. */
record TemplateScope(Scope task, TemplateRequest request) implements Scope {
    private static final String MANAGED = "ansible_managed";
    private static final String WORDING = "provision_ansible_managed";
    private static final Set<String> ADDED = Set.of(
            "template_path",
            "template_fullpath",
            "template_destpath",
            "template_host",
            "template_uid",
            "template_mtime",
            "template_run_date");

    @Override
    public boolean has(String name) {
        return name.equals(MANAGED) || ADDED.contains(name) || task.has(name);
    }

    @Override
    public @Nullable Object get(String name) {
        try {
            return switch (name) {
                case MANAGED -> task.has(name) ? task.get(name) : managed();
                case "template_path" -> request.name();
                case "template_fullpath" ->
                    request.file().toAbsolutePath().normalize().toString();
                case "template_destpath" -> request.destination();
                case "template_host" -> LocalUser.hostName();
                case "template_uid" -> Files.getOwner(request.file()).getName();
                case "template_mtime" ->
                    Moment.local(Files.getLastModifiedTime(request.file()).toInstant());
                case "template_run_date" -> Moment.local(Instant.now());
                default -> task.get(name);
            };
        } catch (IOException | UnsupportedOperationException e) {
            throw new InputException(
                    "cannot work out " + name + " for the template " + request.name(), "write the value itself");
        }
    }

    @Override
    public @Nullable Object getKeepingOmitted(String name) {
        return name.equals(MANAGED) || ADDED.contains(name) ? get(name) : task.getKeepingOmitted(name);
    }

    private String managed() {
        return task.has(WORDING) ? ManagedText.of(Values.text(task.get(WORDING)), this) : "Ansible managed";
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
