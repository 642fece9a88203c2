package org.woolyprovision.lab;

/** The Slurm versions that the lab can boot. */
public enum SlurmRelease {
    V22_05("22.05"),
    V24_11("24.11");

    private final String number;

    SlurmRelease(String number) {
        this.number = number;
    }

    @Override
    public String toString() {
        return number;
    }
}
