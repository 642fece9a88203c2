/** The program's own texts and templates. Uses nothing else of ours. */
@NullMarked
package org.woolyprovision.cli.files;

import org.jspecify.annotations.NullMarked;
