/** The shell's patterns, as Python and the package managers read them. Uses only diagnostics. */
@NullMarked
package org.woolyprovision.engine.glob;

import org.jspecify.annotations.NullMarked;
