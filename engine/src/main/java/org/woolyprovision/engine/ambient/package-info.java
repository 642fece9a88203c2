/** What a whole command shares, without its being handed through every loader. Uses nothing else of ours. */
@NullMarked
package org.woolyprovision.engine.ambient;

import org.jspecify.annotations.NullMarked;
