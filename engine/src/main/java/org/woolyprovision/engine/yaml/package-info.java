/**
 * Reads what users write (YAML, JSON, TOML and {@code key=value} text) into values that know their place. Uses diagnostics,
 * {@code vault} and the expression language.
 */
@NullMarked
package org.woolyprovision.engine.yaml;

import org.jspecify.annotations.NullMarked;
