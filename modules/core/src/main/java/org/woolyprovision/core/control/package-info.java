/** Modules that steer a run and never touch the host. */
@NullMarked
package org.woolyprovision.core.control;

import org.jspecify.annotations.NullMarked;
