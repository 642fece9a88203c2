/**
 * One change to a path: whether it can be made, what it leaves, how it is shown, and the requests that make it. Uses
 * {@code host.view}, {@code host.shell}, {@code journal}, {@code plan} and {@code report}.
 */
@NullMarked
package org.woolyprovision.engine.host.change;

import org.jspecify.annotations.NullMarked;
