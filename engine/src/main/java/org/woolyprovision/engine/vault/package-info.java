/** Ansible Vault: its format, and the passwords of one command. Uses {@code secret} and diagnostics. */
@NullMarked
package org.woolyprovision.engine.vault;

import org.jspecify.annotations.NullMarked;
