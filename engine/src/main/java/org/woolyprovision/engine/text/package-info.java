/** Turns bytes into text and back without losing any. Uses nothing else of ours. */
@NullMarked
package org.woolyprovision.engine.text;

import org.jspecify.annotations.NullMarked;
