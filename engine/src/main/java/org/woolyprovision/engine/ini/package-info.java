/** Reads INI files as Python's configparser does; an inventory has a syntax of its own. Uses diagnostics and {@code yaml}. */
@NullMarked
package org.woolyprovision.engine.ini;

import org.jspecify.annotations.NullMarked;
