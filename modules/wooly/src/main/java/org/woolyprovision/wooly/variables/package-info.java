/** The bundled playbook's variables: their names, forms and combinations. Uses the engine, and no host. */
@NullMarked
package org.woolyprovision.wooly.variables;

import org.jspecify.annotations.NullMarked;
