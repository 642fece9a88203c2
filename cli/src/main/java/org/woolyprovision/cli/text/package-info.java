/** Shows runs and errors to people. Uses {@code terminal}, {@code summary} and the engine's reports. */
@NullMarked
package org.woolyprovision.cli.text;

import org.jspecify.annotations.NullMarked;
