/** Which of Slurm's files the hosts share, and who writes each. Uses {@code host}, and writes nothing. */
@NullMarked
package org.woolyprovision.slurm.layout;

import org.jspecify.annotations.NullMarked;
