/**
 * From a host's {@code ansible_*} variables and the ssh_config files to an open connection. Uses {@code shell}, {@code
 * ssh} and {@code transport}.
 */
@NullMarked
package org.woolyprovision.engine.connect;

import org.jspecify.annotations.NullMarked;
