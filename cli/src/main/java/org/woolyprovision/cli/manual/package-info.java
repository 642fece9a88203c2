/** The modules' reference, for the terminal and as a page of the manual. Uses {@code terminal} and the engine's modules. */
@NullMarked
package org.woolyprovision.cli.manual;

import org.jspecify.annotations.NullMarked;
