/** Modules for a host's packages. The package manager's own simulation tells what a change brings with it. */
@NullMarked
package org.woolyprovision.core.packages;

import org.jspecify.annotations.NullMarked;
