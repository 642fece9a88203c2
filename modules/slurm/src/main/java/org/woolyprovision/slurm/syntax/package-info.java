/** The lines, keys and includes of Slurm's files, kept byte for byte. Knows nothing of what a setting means. */
@NullMarked
package org.woolyprovision.slurm.syntax;

import org.jspecify.annotations.NullMarked;
