/**
 * Reading a host: the cache, reading ahead, and the dry run's overlay. Uses {@code host.shell}, {@code plan}, and
 * {@code expression} for its unknown value.
 */
@NullMarked
package org.woolyprovision.engine.host.view;

import org.jspecify.annotations.NullMarked;
