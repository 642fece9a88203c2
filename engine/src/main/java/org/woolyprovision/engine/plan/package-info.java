/** What a module sees of a host and what it asks for: plain values, with no way to act. Uses {@code shell}. */
@NullMarked
package org.woolyprovision.engine.plan;

import org.jspecify.annotations.NullMarked;
