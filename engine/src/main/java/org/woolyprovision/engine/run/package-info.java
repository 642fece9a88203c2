/** The coordinator: takes each task across its hosts, and reports. Uses everything else in the engine. */
@NullMarked
package org.woolyprovision.engine.run;

import org.jspecify.annotations.NullMarked;
