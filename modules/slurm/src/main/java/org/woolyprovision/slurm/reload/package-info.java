/** Makes Slurm's daemons take up changed files, in the order and by the means that disturb the least. */
@NullMarked
package org.woolyprovision.slurm.reload;

import org.jspecify.annotations.NullMarked;
