/** The {@code slurm_*} modules: their arguments and registered values. The work is done in the other packages. */
@NullMarked
package org.woolyprovision.slurm.module;

import org.jspecify.annotations.NullMarked;
