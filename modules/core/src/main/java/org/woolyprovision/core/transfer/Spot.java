package org.woolyprovision.core.transfer;

import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.HostPath;

/** Where a member goes, with no link on the way, and what is there now. */
record Spot(HostPath path, FileState state) {}
