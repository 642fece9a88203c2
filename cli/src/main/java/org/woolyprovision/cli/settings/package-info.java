/** The settings file, which holds defaults for the flags. Uses the engine's diagnostics and source text. */
@NullMarked
package org.woolyprovision.cli.settings;

import org.jspecify.annotations.NullMarked;
