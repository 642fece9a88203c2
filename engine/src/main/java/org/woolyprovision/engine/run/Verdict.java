package org.woolyprovision.engine.run;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.report.Status;
import org.woolyprovision.engine.variables.Undecided;

/**
 * How one call of a module ended, before anything is hidden or ignored.
 *
 * @param values what {@code register} keeps, as far as it is known
 * @param rest present if a dry run cannot tell the other values
 */
record Verdict(
        Status status,
        String message,
        List<String> warnings,
        Map<String, @Nullable Object> values,
        Optional<Undecided> rest) {}
