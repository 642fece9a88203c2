/**
 * Reads what users write (YAML, JSON and {@code key=value} text) into values that know their place. Uses diagnostics
 * and the expression language.
 */
@NullMarked
package org.woolyprovision.engine.yaml;

import org.jspecify.annotations.NullMarked;
