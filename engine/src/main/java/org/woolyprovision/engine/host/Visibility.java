package org.woolyprovision.engine.host;

/** How much of a task's changes may be shown. */
public enum Visibility {
    FULL,
    /** Paths and attributes, but no content. */
    NO_DIFF,
    /** {@code no_log}: no path, description or content, in reports or in the text of a failure. */
    NOTHING
}
