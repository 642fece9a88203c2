/** The jobs that wait in the queue, and what a reload would do to them. Only reads. */
@NullMarked
package org.woolyprovision.slurm.jobs;

import org.jspecify.annotations.NullMarked;
