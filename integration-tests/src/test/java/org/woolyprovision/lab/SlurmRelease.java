package org.woolyprovision.lab;

import java.util.List;

/** The Slurm versions that the lab can boot. */
public enum SlurmRelease {
    V22_05("22.05"),
    V24_11("24.11");

    /** For {@code @MethodSource}: one release, or both under {@code -Dthorough}. */
    public static final String OLD_AT_LEAST = "org.woolyprovision.lab.SlurmRelease#oldAtLeast";

    /** Likewise. */
    public static final String NEW_AT_LEAST = "org.woolyprovision.lab.SlurmRelease#newAtLeast";

    private final String number;

    SlurmRelease(String number) {
        this.number = number;
    }

    static List<SlurmRelease> oldAtLeast() {
        return Boolean.getBoolean("thorough") ? List.of(values()) : List.of(V22_05);
    }

    static List<SlurmRelease> newAtLeast() {
        return Boolean.getBoolean("thorough") ? List.of(values()) : List.of(V24_11);
    }

    @Override
    public String toString() {
        return number;
    }
}
