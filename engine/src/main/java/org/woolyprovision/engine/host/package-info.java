/**
 * Everything between a connection and the coordinator: shells, views, the lock, the journal and the making of changes.
 * Uses its sub-packages, {@code journal}, {@code plan}, {@code report} and {@code transport}.
 */
@NullMarked
package org.woolyprovision.engine.host;

import org.jspecify.annotations.NullMarked;
