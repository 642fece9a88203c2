package org.woolyprovision.engine.module;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An argument that is an expression without braces, such as {@code that} in {@code assert}. */
public record Evaluated(String source, Supplier<@Nullable Object> value) {}
