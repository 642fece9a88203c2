package org.woolyprovision.engine.variables;

import org.jspecify.annotations.Nullable;

/** A value from {@code set_fact} that is also one of the host's facts. */
public record Cacheable(@Nullable Object value) {}
