/** From a host's {@code ansible_*} variables to an open connection. Uses {@code shell}, {@code ssh} and {@code transport}. */
@NullMarked
package org.woolyprovision.engine.connect;

import org.jspecify.annotations.NullMarked;
