/**
 * Reads playbooks and roles into the model, and finds every fault it can before a host is contacted. Uses {@code yaml},
 * {@code expression}, {@code module}, {@code variables} and {@code playbook}.
 */
@NullMarked
package org.woolyprovision.engine.playbook.load;

import org.jspecify.annotations.NullMarked;
