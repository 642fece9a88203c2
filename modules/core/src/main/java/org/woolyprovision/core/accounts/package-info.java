/** Modules for a host's users and groups. They read through the name service, and write with the shadow tools. */
@NullMarked
package org.woolyprovision.core.accounts;

import org.jspecify.annotations.NullMarked;
