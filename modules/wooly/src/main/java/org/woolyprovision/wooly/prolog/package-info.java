/** Keeps jobs away from every node that lacks the task prolog, which Slurm names once for the whole cluster. */
@NullMarked
package org.woolyprovision.wooly.prolog;

import org.jspecify.annotations.NullMarked;
