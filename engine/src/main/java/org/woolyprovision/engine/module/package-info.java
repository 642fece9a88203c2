/** How a module is written, found and given its arguments. Uses {@code plan}, {@code expression} and {@code template}. */
@NullMarked
package org.woolyprovision.engine.module;

import org.jspecify.annotations.NullMarked;
