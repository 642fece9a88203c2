package org.woolyprovision.engine.playbook;

import java.util.List;

/**
 * A task that runs when it is notified or owed.
 *
 * @param name literal; for a handler with no name, its first topic
 * @param listen its topics
 */
public record Handler(String name, List<String> listen, Task task) {

    /** The name under which a host owes this handler: {@code role : name} inside a role. */
    public String qualifiedName() {
        return task.keywords().role().map(role -> role.name() + " : " + name).orElse(name);
    }

    public boolean isCalled(String notification) {
        return name.equals(notification) || qualifiedName().equals(notification);
    }
}
