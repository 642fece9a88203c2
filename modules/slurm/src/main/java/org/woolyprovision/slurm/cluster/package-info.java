/** The whole cluster: what the controller knows now, beside what the files say. Only reads. */
@NullMarked
package org.woolyprovision.slurm.cluster;

import org.jspecify.annotations.NullMarked;
