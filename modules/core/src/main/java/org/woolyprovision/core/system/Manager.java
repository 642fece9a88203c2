package org.woolyprovision.core.system;

/** Which systemd a task speaks to. {@code GLOBAL} has only the files that count for all users, and runs nothing. */
enum Manager {
    SYSTEM(""),
    USER("--user"),
    GLOBAL("--global");

    private final String option;

    Manager(String option) {
        this.option = option;
    }

    /** For {@code systemctl}; empty for none. */
    String option() {
        return option;
    }
}
