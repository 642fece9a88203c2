/** Modules that run the user's own commands, or wait. */
@NullMarked
package org.woolyprovision.core.command;

import org.jspecify.annotations.NullMarked;
