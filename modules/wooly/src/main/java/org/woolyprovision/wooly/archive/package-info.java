/** Reads archives on the control machine. */
@NullMarked
package org.woolyprovision.wooly.archive;

import org.jspecify.annotations.NullMarked;
