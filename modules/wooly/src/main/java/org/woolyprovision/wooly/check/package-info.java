/** What must hold, in the settings and on each node, before anything is changed. */
@NullMarked
package org.woolyprovision.wooly.check;

import org.jspecify.annotations.NullMarked;
