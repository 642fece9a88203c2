/** Notes which files of the control machine a run depends on. Uses only the plan's values. */
@NullMarked
package org.woolyprovision.engine.input;

import org.jspecify.annotations.NullMarked;
