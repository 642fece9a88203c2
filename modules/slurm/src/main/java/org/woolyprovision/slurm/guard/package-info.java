/** Keeps new jobs off a node while it is changed, and tells which running ones stand in the way. */
@NullMarked
package org.woolyprovision.slurm.guard;

import org.jspecify.annotations.NullMarked;
