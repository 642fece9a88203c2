/** What the users' guide says of a cluster. Uses the Slurm modules. */
@NullMarked
package org.woolyprovision.wooly.guide;

import org.jspecify.annotations.NullMarked;
