/**
 * A loaded playbook, as immutable values. A <em>raw</em> value is null, a boolean, number, text, list or map in which
 * any text with Jinja markup is a {@code Template}. Uses {@code expression}, {@code yaml} and {@code module}.
 */
@NullMarked
package org.woolyprovision.engine.playbook;

import org.jspecify.annotations.NullMarked;
