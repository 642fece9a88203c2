package org.woolyprovision.cli.summary;

/** What a run is for. */
public enum Mode {
    PLAN,
    APPLY,

    VERIFY;

    public boolean dryRun() {
        return this == PLAN;
    }
}
