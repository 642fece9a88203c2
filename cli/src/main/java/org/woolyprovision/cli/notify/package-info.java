/** Tells a command or a webhook when a drift check's findings have changed. Uses {@code report}. */
@NullMarked
package org.woolyprovision.cli.notify;

import org.jspecify.annotations.NullMarked;
