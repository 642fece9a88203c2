package org.woolyprovision.engine.run;

import java.util.Optional;
import org.woolyprovision.engine.playbook.Handler;
import org.woolyprovision.engine.playbook.Task;

/**
 * A task as one host gets it.
 *
 * @param name with the role in front
 * @param handler present if the task is one
 * @param leftOver whether the host owes it from an earlier run
 */
record HostTask(Task task, String name, String host, Optional<Handler> handler, boolean leftOver) {}
