package org.woolyprovision.engine.playbook;

import java.util.List;
import java.util.Optional;
import org.woolyprovision.engine.expression.Expression;

/**
 * When a task is tried again.
 *
 * @param until all must hold; where it is empty, the task must not have failed
 * @param retries raw, as is {@code delay}, which is in seconds
 */
public record Retry(List<Expression> until, Optional<Object> retries, Optional<Object> delay) {
    public static final Retry NEVER = new Retry(List.of(), Optional.empty(), Optional.empty());
}
