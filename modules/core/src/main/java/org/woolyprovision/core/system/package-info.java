/** Modules for a host's services, and for the facts about it. */
@NullMarked
package org.woolyprovision.core.system;

import org.jspecify.annotations.NullMarked;
