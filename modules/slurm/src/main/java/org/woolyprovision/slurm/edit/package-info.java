/** Edits that change the tokens they must, and are read again and compared before they are returned. */
@NullMarked
package org.woolyprovision.slurm.edit;

import org.jspecify.annotations.NullMarked;
