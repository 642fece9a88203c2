/** Errors in the user's input, with their place and remedy. Uses only {@code ambient} and {@code secret}. */
@NullMarked
package org.woolyprovision.engine.diagnostic;

import org.jspecify.annotations.NullMarked;
