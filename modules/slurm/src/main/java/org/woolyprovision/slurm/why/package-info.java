/** Why a job waits: its request beside what each node has free. Asks only what an ordinary user may. */
@NullMarked
package org.woolyprovision.slurm.why;

import org.jspecify.annotations.NullMarked;
