/** The one place that quotes for the shell and reads its quotes. Uses nothing else in the engine. */
@NullMarked
package org.woolyprovision.engine.shell;

import org.jspecify.annotations.NullMarked;
