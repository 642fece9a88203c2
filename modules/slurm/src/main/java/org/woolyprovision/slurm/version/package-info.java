/** Slurm's releases, and what differs between them. */
@NullMarked
package org.woolyprovision.slurm.version;

import org.jspecify.annotations.NullMarked;
