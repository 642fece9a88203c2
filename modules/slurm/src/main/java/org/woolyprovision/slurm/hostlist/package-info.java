/** Slurm's notation for many hosts, such as {@code gpu[01-04,7]}. Uses only the engine's diagnostics. */
@NullMarked
package org.woolyprovision.slurm.hostlist;

import org.jspecify.annotations.NullMarked;
