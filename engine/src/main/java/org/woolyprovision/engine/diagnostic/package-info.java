/** Errors in the user's input, with their place and remedy. Uses only {@code secret}. */
@NullMarked
package org.woolyprovision.engine.diagnostic;

import org.jspecify.annotations.NullMarked;
