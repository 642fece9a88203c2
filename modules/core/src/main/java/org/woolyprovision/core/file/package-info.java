/** Modules that read and change files, folders and links. Uses {@code command} for validators and wildcards. */
@NullMarked
package org.woolyprovision.core.file;

import org.jspecify.annotations.NullMarked;
