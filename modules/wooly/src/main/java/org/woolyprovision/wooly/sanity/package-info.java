/** The jobs that prove that a node's GPUs are reached, through Wooly or as {@code gpu} and {@code shard}. */
@NullMarked
package org.woolyprovision.wooly.sanity;

import org.jspecify.annotations.NullMarked;
