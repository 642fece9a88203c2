/** What {@code slurm.conf} and {@code gres.conf} mean: the settings in effect for the cluster and for each node. */
@NullMarked
package org.woolyprovision.slurm.config;

import org.jspecify.annotations.NullMarked;
