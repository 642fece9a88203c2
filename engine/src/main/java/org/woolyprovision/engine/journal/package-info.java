/** The formats of what is kept in a host's state folder, and the reading of it. Uses {@code plan}, {@code secret} and {@code diagnostic}. */
@NullMarked
package org.woolyprovision.engine.journal;

import org.jspecify.annotations.NullMarked;
