/** Which value a name has for a host and a task, by Ansible's precedence. Uses {@code inventory} and {@code playbook}. */
@NullMarked
package org.woolyprovision.engine.variables;

import org.jspecify.annotations.NullMarked;
