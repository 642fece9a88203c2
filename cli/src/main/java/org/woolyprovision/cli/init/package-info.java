/** The site folder that {@code init} writes, from what it has found. Uses {@code files} and {@code text}. */
@NullMarked
package org.woolyprovision.cli.init;

import org.jspecify.annotations.NullMarked;
