/** Remembers what was decrypted, and masks it in texts that people will see. Uses nothing else in the engine. */
@NullMarked
package org.woolyprovision.engine.secret;

import org.jspecify.annotations.NullMarked;
