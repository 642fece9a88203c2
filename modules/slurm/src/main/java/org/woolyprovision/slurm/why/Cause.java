package org.woolyprovision.slurm.why;

/** Why a job does not run. */
public enum Cause {
    /** It runs, or has ended. */
    NOT_PENDING,
    /** A script that has room now. */
    FITS,
    /** Slurm would not take the script. */
    REFUSED,
    /** No node could ever hold it. */
    NEVER_FITS,
    /** The nodes that could are down or drained. */
    NODES_DOWN,
    /** It, or a job that runs, takes every GPU of the node. */
    ALL_GPUS,
    /** It, or a job that runs, takes all the node's RAM for want of a size. */
    ALL_MEMORY,
    /** Whole nodes are given out. */
    EXCLUSIVE,
    RESOURCES,
    PRIORITY,
    LIMIT,
    DEPENDENCY,
    RESERVATION,
    HELD,
    BEGIN_TIME,
    PARTITION,
    UNKNOWN
}
