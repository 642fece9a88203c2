package org.woolyprovision.cli.summary;

/** What a run is for. */
public enum Mode {
    PLAN,
    APPLY,
    DRIFT,
    VERIFY;

    public boolean dryRun() {
        return this == PLAN || this == DRIFT;
    }
}
