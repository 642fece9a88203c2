/** Renders template files: FreeMarker for {@code .ftl}, Jinja for the rest. Uses expressions, diagnostics, the input log and shell. */
@NullMarked
package org.woolyprovision.engine.template;

import org.jspecify.annotations.NullMarked;
