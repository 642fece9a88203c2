package org.woolyprovision.wooly.prolog;

/** How a job that opts in gets its variables. */
public enum Injection {
    TASK_PROLOG,
    /** The site sets them itself. */
    NONE
}
