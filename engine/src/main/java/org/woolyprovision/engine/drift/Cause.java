package org.woolyprovision.engine.drift;

import java.util.Locale;

/** Why a finding was made. */
public enum Cause {
    /** A path is no longer as a run left it. */
    CHANGED_ON_HOST("changed on the host", true),
    /** A path is as a run left it, or no run has written it, and the playbook wants something else. */
    NOT_APPLIED("not applied", true),
    /** A service, an image or a daemon's loaded settings, rather than a path. */
    RUNNING_STATE("running state", true),
    /** An earlier run left a handler undone. */
    OWED("still owed", true),
    /** The playbook found a fault that apply cannot mend, such as broken hardware. */
    FAILED_CHECK("failed check", true),
    /** Work that cannot be done now, or a test that an earlier run left undone. */
    DEFERRED("left for later", false),
    /** A dry run cannot tell whether the task would change anything. */
    NOT_CHECKED("not checked", false),
    /** The host did not answer, and the playbook expected it to. */
    UNREACHABLE("unreachable", false),
    /** A task failed, so the host was checked only that far. */
    ERROR("error", false);

    private final String label;
    private final boolean drift;

    Cause(String label, boolean drift) {
        this.label = label;
        this.drift = drift;
    }

    /** For machines, such as {@code changed_on_host}. */
    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** For people. */
    public String label() {
        return label;
    }

    /** Whether something is known to differ. The other causes say that it could not be told. */
    public boolean isDrift() {
        return drift;
    }
}
