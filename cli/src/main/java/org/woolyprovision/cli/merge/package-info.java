/** Reading what nodes have printed of their own drift checks. Uses the engine's {@code drift}, and {@code json} for the format's version. */
@NullMarked
package org.woolyprovision.cli.merge;

import org.jspecify.annotations.NullMarked;
