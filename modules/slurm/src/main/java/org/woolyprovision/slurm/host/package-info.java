/** Slurm as one host has it: commands, daemons and files. Uses the engine's {@code plan}, and only reads. */
@NullMarked
package org.woolyprovision.slurm.host;

import org.jspecify.annotations.NullMarked;
