package org.woolyprovision.engine.playbook;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.expression.Expression;

/**
 * A step's own keywords together with all that it inherits from its blocks, imports, role and play.
 *
 * @param when outermost first; all must hold
 * @param variables raw {@code vars} of blocks, imports, the role's entry and the step itself, inner over outer
 * @param includeVariables raw {@code vars} of the includes around the step, which outrank facts and registered values
 * @param environment raw maps, outermost first
 * @param settings raw, inner over outer
 */
public record Keywords(
        List<Expression> when,
        Set<String> tags,
        Map<String, @Nullable Object> variables,
        Map<String, @Nullable Object> includeVariables,
        List<Object> environment,
        Map<Setting, Object> settings,
        Optional<Role> role) {

    public static final Keywords NONE =
            new Keywords(List.of(), Set.of(), Map.of(), Map.of(), List.of(), Map.of(), Optional.empty());

    /** Keywords with a single value, each written as its name in lower case. */
    public enum Setting {
        ANY_ERRORS_FATAL,
        BECOME,
        BECOME_USER,
        CHECK_MODE,
        CONNECTION,
        DELEGATE_TO,
        DIFF,
        IGNORE_ERRORS,
        IGNORE_UNREACHABLE,
        NO_LOG,
        REMOTE_USER,
        RUN_ONCE
    }
}
