package org.woolyprovision.engine.playbook;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.expression.Expression;
import org.woolyprovision.engine.module.SearchPath;
import org.woolyprovision.engine.yaml.YamlNode;

/**
 * A step's own keywords together with all that it inherits from its blocks, imports, role and play.
 *
 * @param when outermost first; all must hold
 * @param variables raw {@code vars} of blocks, imports, the role's entry and the step itself, inner over outer
 * @param includeVariables raw {@code vars} of the includes around the step, which outrank facts and registered values
 * @param environment raw maps, outermost first
 * @param settings raw, inner over outer
 * @param overridden the raw settings that those replaced, innermost first: they count where a template gives {@code omit}
 * @param moduleDefaults by module: a mapping of arguments, or a template that gives one
 * @param searchPath for lookups; empty stands for the play's folder
 */
public record Keywords(
        List<Expression> when,
        Set<String> tags,
        Map<String, @Nullable Object> variables,
        Map<String, @Nullable Object> includeVariables,
        List<Object> environment,
        Map<Setting, Object> settings,
        Optional<Role> role,
        Map<Setting, List<Object>> overridden,
        Map<String, YamlNode> moduleDefaults,
        SearchPath searchPath) {

    public static final Keywords NONE = new Keywords(
            List.of(),
            Set.of(),
            Map.of(),
            Map.of(),
            List.of(),
            Map.of(),
            Optional.empty(),
            Map.of(),
            Map.of(),
            new SearchPath(List.of()));

    public Keywords searching(SearchPath path) {
        return new Keywords(
                when, tags, variables, includeVariables, environment, settings, role, overridden, moduleDefaults, path);
    }

    public Keywords without(Setting setting) {
        Map<Setting, Object> rest = new HashMap<>(settings);
        rest.remove(setting);
        Map<Setting, List<Object>> outer = new HashMap<>(overridden);
        outer.remove(setting);
        return new Keywords(
                when,
                tags,
                variables,
                includeVariables,
                environment,
                Map.copyOf(rest),
                role,
                Map.copyOf(outer),
                moduleDefaults,
                searchPath);
    }

    /** Keywords with a single value, each written as its name in lower case. */
    public enum Setting {
        ANY_ERRORS_FATAL,
        BECOME,
        BECOME_EXE,
        BECOME_FLAGS,
        BECOME_METHOD,
        BECOME_USER,
        CHECK_MODE,
        CONNECTION,
        DELEGATE_FACTS,
        DELEGATE_TO,
        DIFF,
        IGNORE_ERRORS,
        IGNORE_UNREACHABLE,
        NO_LOG,
        PORT,
        REMOTE_USER,
        RUN_ONCE,
        THROTTLE,
        TIMEOUT
    }
}
