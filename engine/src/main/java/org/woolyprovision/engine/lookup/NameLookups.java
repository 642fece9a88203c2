package org.woolyprovision.engine.lookup;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.expression.PythonRegex;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.expression.UndefinedException;

/** The lookups of variables, ours and the environment's, by name. */
final class NameLookups {
    private NameLookups() {}

    static List<@Nullable Object> environment(LookupArguments question) {
        List<@Nullable Object> values = new ArrayList<>();
        for (String term : question.texts()) {
            if (term.isBlank()) {
                throw question.error("got an empty name", "name an environment variable");
            }
            String name = term.strip().split("\\s", 2)[0];
            Object value = System.getenv().containsKey(name)
                    ? System.getenv(name)
                    : question.options().getOrDefault("default", "");
            if (value instanceof UndefinedException) {
                throw new UndefinedException(Diagnostic.of("the environment variable " + name + " is not set")
                        .withRemedy("export it before the run"));
            }
            values.add(value);
        }
        return values;
    }

    static List<@Nullable Object> variables(LookupArguments question, Scope scope) {
        List<@Nullable Object> values = new ArrayList<>();
        Object otherwise = question.options().get("default");
        for (String name : question.texts()) {
            if (!scope.has(name) && otherwise == null) {
                throw UndefinedException.variable(name, scope.names());
            }
            values.add(scope.has(name) ? scope.getKeepingOmitted(name) : otherwise);
        }
        return values;
    }

    static List<String> variableNames(LookupArguments question, Scope scope) {
        return question.texts().stream()
                .map(PythonRegex::of)
                .flatMap(regex -> scope.names().stream()
                        .filter(name -> regex.matcher(name).find()))
                .toList();
    }
}
