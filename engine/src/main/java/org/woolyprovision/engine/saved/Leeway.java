package org.woolyprovision.engine.saved;

/** Why a step may do at apply what the plan does not show. A handler has the leeway of a step that notifies it. */
public enum Leeway {
    NOT_CHECKED("not checked", "a dry run does not run its command"),
    UNKNOWN_VALUE("decided at apply", "it needs the result of a command"),
    RESCUE("decided at apply", "it runs if its block fails"),
    AFTER_DEFERRAL("decided at apply", "it waits for what is deferred, and runs if that has cleared"),
    AFTER_COMMAND("provisional", "it comes after a command with unknown effects"),
    SHARED_FILE("provisional", "several hosts edit one file, in any order");

    private final String mark;
    private final String reason;

    Leeway(String mark, String reason) {
        this.mark = mark;
        this.reason = reason;
    }

    public String mark() {
        return mark;
    }

    public String reason() {
        return reason;
    }

    /** Whether two dry runs of unchanged hosts agree on such a step. */
    boolean repeats() {
        return this != AFTER_DEFERRAL && this != SHARED_FILE;
    }
}
