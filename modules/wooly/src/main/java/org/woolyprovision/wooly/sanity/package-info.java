/** The job that proves a node's GPUs are reached through Wooly. */
@NullMarked
package org.woolyprovision.wooly.sanity;

import org.jspecify.annotations.NullMarked;
