/** Runs modules against a real shell, without a playbook. It ships in the engine's test jar. */
@NullMarked
package org.woolyprovision.engine.testing;

import org.jspecify.annotations.NullMarked;
