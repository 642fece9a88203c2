package org.woolyprovision.engine.playbook;

import java.util.List;

/**
 * A file of tasks or a role, as an include has read it.
 *
 * @param name as the include gives it, with its template filled in
 * @param handlers what the play gains when a host reaches the include, as are {@code roles}
 */
public record Included(String name, List<Step> steps, List<Handler> handlers, PlayRoles roles) {}
