/** Slurm's releases, and what differs between them. Uses only the engine's diagnostics. */
@NullMarked
package org.woolyprovision.slurm.version;

import org.jspecify.annotations.NullMarked;
