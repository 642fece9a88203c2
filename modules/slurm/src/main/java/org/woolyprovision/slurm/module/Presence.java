package org.woolyprovision.slurm.module;

/** The {@code state} argument. */
public enum Presence {
    PRESENT,
    ABSENT
}
