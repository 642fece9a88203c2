/** The WoolyAI Server on a node: its image, its container and its port. */
@NullMarked
package org.woolyprovision.wooly.server;

import org.jspecify.annotations.NullMarked;
