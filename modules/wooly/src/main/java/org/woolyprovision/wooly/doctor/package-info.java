/** Examines a whole cluster: Slurm's rules, and those for the GPUs and for Wooly. Only reads. */
@NullMarked
package org.woolyprovision.wooly.doctor;

import org.jspecify.annotations.NullMarked;
