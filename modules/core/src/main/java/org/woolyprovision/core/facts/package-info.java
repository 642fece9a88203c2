/** The module {@code setup}: one script that asks a host, and the rules that turn its answer into Ansible's facts. */
@NullMarked
package org.woolyprovision.core.facts;

import org.jspecify.annotations.NullMarked;
