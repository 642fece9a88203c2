/** What Slurm's files should say of a node whose GPUs it hands out itself, as {@code gpu} or {@code shard}. Only decides. */
@NullMarked
package org.woolyprovision.wooly.classic;

import org.jspecify.annotations.NullMarked;
