/** Turns a dry run into findings: what differs on which host, why, and how much it matters. Uses {@code run}. */
@NullMarked
package org.woolyprovision.engine.drift;

import org.jspecify.annotations.NullMarked;
