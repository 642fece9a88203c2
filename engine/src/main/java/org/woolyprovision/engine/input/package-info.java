/**
 * Notes which files of the control machine a run depends on, and limits how much of them is read. Uses {@code ambient},
 * {@code diagnostic} and {@code plan}.
 */
@NullMarked
package org.woolyprovision.engine.input;

import org.jspecify.annotations.NullMarked;
