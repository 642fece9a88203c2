package org.woolyprovision.engine.report;

/** How one task ended on one host. */
public enum Status {
    OK,
    /** Changed, or in a dry run would change. */
    CHANGED,
    SKIPPED,
    /** Dry run only: a raw command, of which nobody can say whether it is needed. Never drift. */
    NOT_CHECKED,
    /** Dry run only: depends on the result of a command that was not run. */
    DECIDED_AT_APPLY,
    /** Left for a later run. */
    DEFERRED,
    UNREACHABLE,
    FAILED,
    /** Failed, and the playbook went on by {@code ignore_errors} or {@code ignore_unreachable}. */
    IGNORED,
    /** Failed inside a block that has a {@code rescue}. */
    RESCUED
}
