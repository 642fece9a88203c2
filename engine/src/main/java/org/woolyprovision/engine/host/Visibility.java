package org.woolyprovision.engine.host;

import org.woolyprovision.engine.journal.Entry;

/** How much of a task's changes may be shown. */
public enum Visibility {
    FULL,
    /** Paths and attributes, but no content. */
    NO_DIFF,
    /** {@code no_log}: no path, description or content, in reports or in the text of a failure. */
    NOTHING;

    public static Visibility of(Entry entry) {
        return entry.secret() ? NOTHING : entry.showable() ? FULL : NO_DIFF;
    }
}
