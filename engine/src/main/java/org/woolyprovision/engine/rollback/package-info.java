/**
 * Shows and takes back past runs, from nothing but the hosts' journals. Uses {@code host}, {@code journal}, {@code
 * module} and {@code report}.
 */
@NullMarked
package org.woolyprovision.engine.rollback;

import org.jspecify.annotations.NullMarked;
