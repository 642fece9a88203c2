/** Gets vault passwords from files, scripts and the keyboard. Uses the engine's vault, the settings and the terminal. */
@NullMarked
package org.woolyprovision.cli.vault;

import org.jspecify.annotations.NullMarked;
