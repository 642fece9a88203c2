/** What {@code nvidia-smi} says of a host's GPUs, and which driver a server image needs. */
@NullMarked
package org.woolyprovision.wooly.gpu;

import org.jspecify.annotations.NullMarked;
