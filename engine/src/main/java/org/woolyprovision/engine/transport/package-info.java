/** How the engine reaches a shell on a host. Uses {@code diagnostic}, {@code plan} and {@code shell}. */
@NullMarked
package org.woolyprovision.engine.transport;

import org.jspecify.annotations.NullMarked;
