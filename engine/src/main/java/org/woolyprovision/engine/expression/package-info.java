/**
 * The Jinja language of playbooks and {@code .j2} files, with the meaning that ansible-core 2.19 gives it. Values are
 * plain Java: null, Boolean, Long, Double, String, List and Map, and rarely a time. A String is data; only a {@link Template} or an
 * {@link Expression} is evaluated. Uses diagnostics, secrets, text and shell quoting.
 */
@NullMarked
package org.woolyprovision.engine.expression;

import org.jspecify.annotations.NullMarked;
