/** What a module sees of a host and what it asks for: plain values, with no way to act. Uses only {@code text}. */
@NullMarked
package org.woolyprovision.engine.plan;

import org.jspecify.annotations.NullMarked;
