/** Shows an inventory in the shapes of ansible-inventory, and reads {@code --limit}. Uses the engine, hostlists and the terminal. */
@NullMarked
package org.woolyprovision.cli.inventory;

import org.jspecify.annotations.NullMarked;
