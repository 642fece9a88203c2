/** Hosts, groups, their variables and the patterns that pick them. Uses {@code yaml} and diagnostics; runs inventory scripts, and contacts no host. */
@NullMarked
package org.woolyprovision.engine.inventory;

import org.jspecify.annotations.NullMarked;
