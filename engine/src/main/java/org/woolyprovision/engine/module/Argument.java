package org.woolyprovision.engine.module;

import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.SourceRange;

/**
 * One argument as the user wrote it.
 *
 * @param raw null, a boolean, number, text, list or map, with a {@code Template} in place of any text that has markup
 * @param name where its name stands
 * @param value where its value stands
 */
public record Argument(@Nullable Object raw, SourceRange name, SourceRange value) {}
