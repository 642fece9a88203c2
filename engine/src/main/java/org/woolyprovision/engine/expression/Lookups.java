package org.woolyprovision.engine.expression;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Answers {@code lookup}, {@code query} and {@code with_} loops. The language itself opens no file for them. */
public interface Lookups {
    /**
     * One use of a lookup.
     *
     * @param options the {@code default} of {@code env} is an {@link UndefinedException} where it is undefined
     * @param loopOf the module or directive whose {@code with_} loop this is
     */
    record Request(
            LookupKind kind,
            List<@Nullable Object> terms,
            Map<String, @Nullable Object> options,
            Optional<String> loopOf) {}

    /** The values found. Throws an InputException, or {@link UnknownValueException} if only a real run can tell. */
    List<@Nullable Object> find(Request request, Scope scope);

    /** Where a lookup would find {@code name}. Throws {@link UnknownValueException} if only a real run can tell. */
    default Optional<Path> file(String subfolder, String name) {
        return Optional.empty();
    }

    /** Reports a failure that {@code errors='warn'} lets pass. */
    void warn(String warning);
}
