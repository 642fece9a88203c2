package org.woolyprovision.slurm.doctor;

/** How much a finding matters, from the most down. */
public enum Severity {
    /** A daemon does not start, a node is invalid, or jobs fail or collide. */
    ERROR,
    /** It works, but probably not as was meant. */
    WARNING,
    NOTE
}
