package org.woolyprovision.engine.module;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.expression.Template;

/**
 * What converting an argument may draw on.
 *
 * @param complete false when only looking ahead, where no file is opened and templates may still be in place
 * @param siblings the value of another argument of the same call, by its name, if it is given
 */
record Binding(Scope scope, SearchPath searchPath, boolean complete, Function<String, Optional<Object>> siblings) {
    static final Binding AHEAD =
            new Binding(Scope.of(Map.of()), new SearchPath(List.of()), false, name -> Optional.empty());

    /** Looking ahead reached a value that only the run itself can give. */
    static final class NotYet extends RuntimeException {
        NotYet() {
            super(null, null, false, false);
        }
    }

    SearchPath files() {
        if (!complete) {
            throw new NotYet();
        }
        return searchPath;
    }

    /** {@code value}, once no template is left in it. */
    Object settled(Object value) {
        if (!complete && holdsTemplate(value)) {
            throw new NotYet();
        }
        return value;
    }

    private static boolean holdsTemplate(@Nullable Object value) {
        return value instanceof Template
                || (value instanceof List<?> list && list.stream().anyMatch(Binding::holdsTemplate))
                || (value instanceof Map<?, ?> map && map.values().stream().anyMatch(Binding::holdsTemplate));
    }
}
