/** What a run amounts to, whichever format shows it: totals by host, and the exit code. Uses the engine's reports. */
@NullMarked
package org.woolyprovision.cli.summary;

import org.jspecify.annotations.NullMarked;
