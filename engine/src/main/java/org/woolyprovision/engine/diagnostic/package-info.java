/** Errors in the user's input, with their place and remedy. Uses nothing else in the engine. */
@NullMarked
package org.woolyprovision.engine.diagnostic;

import org.jspecify.annotations.NullMarked;
