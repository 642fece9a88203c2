/** The commands: reads flags and settings, calls the engine, and hands the result to a renderer. */
@NullMarked
package org.woolyprovision.cli;

import org.jspecify.annotations.NullMarked;
