package org.woolyprovision.engine.variables;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.expression.UnknownValueException;

/** Stands for a value that only a real run can tell. Whoever reads it is decided at apply too. */
public record Undecided(String reason) {

    /** A map that has {@code known}, and cannot say what else. */
    public Map<String, @Nullable Object> beyond(Map<String, @Nullable Object> known) {
        return new LazyMap(
                () -> {
                    throw new UnknownValueException(reason);
                },
                key -> {
                    if (!known.containsKey(key)) {
                        throw new UnknownValueException(reason);
                    }
                    return true;
                },
                known::get);
    }
}
