/** Ansible's lookups, which read the control machine. Uses {@code expression}, {@code template}, {@code vault} and {@code yaml}. */
@NullMarked
package org.woolyprovision.engine.lookup;

import org.jspecify.annotations.NullMarked;
