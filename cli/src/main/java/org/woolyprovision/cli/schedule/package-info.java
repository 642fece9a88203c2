/** The systemd timer for a nightly drift check. Uses {@code files}, {@code report} and {@code terminal}. */
@NullMarked
package org.woolyprovision.cli.schedule;

import org.jspecify.annotations.NullMarked;
