/** The protocol with the long-lived {@code sh} on a host. Uses {@code plan}, {@code shell} and {@code transport}. */
@NullMarked
package org.woolyprovision.engine.host.shell;

import org.jspecify.annotations.NullMarked;
