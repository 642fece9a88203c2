package org.woolyprovision.engine.drift;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** How much a finding matters, from the least up. */
public enum Severity {
    /** Worth knowing, and no alarm. */
    INFO,
    /** Changes no behaviour, as an edited comment. */
    LOW,
    MEDIUM,
    /** Something that should run does not, or cannot be seen. */
    HIGH,
    /** Only a playbook says this. */
    CRITICAL;

    public static Optional<Severity> named(String word) {
        return Arrays.stream(values())
                .filter(severity -> severity.word().equals(word))
                .findFirst();
    }

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    public boolean atLeast(Severity other) {
        return compareTo(other) >= 0;
    }
}
