/** Remembers what was decrypted, and masks it in texts that people will see. Uses {@code ambient}, {@code shell} and {@code text}. */
@NullMarked
package org.woolyprovision.engine.secret;

import org.jspecify.annotations.NullMarked;
