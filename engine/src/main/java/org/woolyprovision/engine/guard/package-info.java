/** Takes hosts through a change under a guard: who goes when, who waits, and who stays held. Apply and rollback share it. */
@NullMarked
package org.woolyprovision.engine.guard;

import org.jspecify.annotations.NullMarked;
