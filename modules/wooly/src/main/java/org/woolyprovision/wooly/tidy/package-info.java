/** Taking away what the playbook has installed and no longer needs. Uses the Slurm modules, and {@code client} to know its files. */
@NullMarked
package org.woolyprovision.wooly.tidy;

import org.jspecify.annotations.NullMarked;
