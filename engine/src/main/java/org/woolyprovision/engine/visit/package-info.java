/**
 * Goes to hosts without running a play: for a look, a history or a rollback. Uses {@code rollback}, and {@code run} for
 * how a playbook logs in.
 */
@NullMarked
package org.woolyprovision.engine.visit;

import org.jspecify.annotations.NullMarked;
