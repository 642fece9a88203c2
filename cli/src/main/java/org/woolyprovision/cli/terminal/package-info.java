/** The standard streams, colour, and making foreign text safe to show. Uses nothing else in the project. */
@NullMarked
package org.woolyprovision.cli.terminal;

import org.jspecify.annotations.NullMarked;
