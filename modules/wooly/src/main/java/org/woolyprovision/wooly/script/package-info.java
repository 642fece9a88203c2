/** The mistakes that users make when a batch script asks for Wooly. */
@NullMarked
package org.woolyprovision.wooly.script;

import org.jspecify.annotations.NullMarked;
