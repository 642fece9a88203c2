package org.woolyprovision.engine.expression;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A value that can be called, such as a macro. */
interface Routine {
    @Nullable
    Object call(List<Object> positional, Map<String, Object> named);
}
