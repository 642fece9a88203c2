/** Making and writing files on the machine that runs the program. Uses nothing else of ours. */
@NullMarked
package org.woolyprovision.engine.local;

import org.jspecify.annotations.NullMarked;
