/** Finds what is wrong with Slurm's files and daemons, by small rules over what was collected. Only reads. */
@NullMarked
package org.woolyprovision.slurm.doctor;

import org.jspecify.annotations.NullMarked;
