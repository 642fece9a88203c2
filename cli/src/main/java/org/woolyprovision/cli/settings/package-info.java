/** The settings file and Ansible's own settings, which hold defaults for the flags. Uses the engine and {@code files}. */
@NullMarked
package org.woolyprovision.cli.settings;

import org.jspecify.annotations.NullMarked;
