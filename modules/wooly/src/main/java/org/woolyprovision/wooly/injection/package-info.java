/** The SPANK plugin and its line in Slurm's files. Uses the Slurm modules, and {@code client} and {@code check} to match a library to its host. */
@NullMarked
package org.woolyprovision.wooly.injection;

import org.jspecify.annotations.NullMarked;
