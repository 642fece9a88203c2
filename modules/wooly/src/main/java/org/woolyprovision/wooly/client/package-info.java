/** WoolyAI's client libraries: fetched once on the control machine, and copied to the nodes from there. */
@NullMarked
package org.woolyprovision.wooly.client;

import org.jspecify.annotations.NullMarked;
