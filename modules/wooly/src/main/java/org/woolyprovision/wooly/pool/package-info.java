/** How the nodes' pools go into Slurm's files. Decides; the Slurm modules do the editing. */
@NullMarked
package org.woolyprovision.wooly.pool;

import org.jspecify.annotations.NullMarked;
