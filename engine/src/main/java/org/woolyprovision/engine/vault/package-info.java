/** Ansible Vault: its format, and the passwords of one command. Uses {@code ambient}, {@code diagnostic}, {@code input} and {@code secret}. */
@NullMarked
package org.woolyprovision.engine.vault;

import org.jspecify.annotations.NullMarked;
