package org.woolyprovision.slurm.host;

/** How a host comes by its {@code slurm.conf}. */
public enum Distribution {
    /** It has its own copy. */
    LOCAL,
    /** The file is on a network file system, or on a mount that root cannot write. */
    SHARED,
    /** The controller sends it. */
    CONFIGLESS
}
